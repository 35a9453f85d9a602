// RUN: pyopt %s --lower-to-llvm | FileCheck %s
// RUN: pyopt %s --lower-to-llvm | not pytranslate --mlir-to-asm --mtriple=aarch64 --mattr=+sve 2>&1 | FileCheck %s --check-prefix=LACKS

// LACKS: streaming mode needs SME, which this aarch64 target lacks; compile with --mtriple=aarch64 --mattr=+sme

// A contraction into two tiles, in a function that has said how it enters streaming mode.
// CHECK-LABEL: llvm.func @contract(
// CHECK-SAME: attributes {arm_new_za, arm_streaming}
// CHECK-COUNT-4: arm_sme.intr.mopa
// CHECK: arm_sme.intr.st1w.horiz
func.func @contract(%a: memref<2x?xf32>, %b: memref<2x?xf32>, %c: memref<?x?xf32>)
    attributes {arm_streaming} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<[4]x[8]xf32>
  %x = vector.transfer_read %a[%c0, %c0], %pad : memref<2x?xf32>, vector<2x[4]xf32>
  %y = vector.transfer_read %b[%c0, %c0], %pad : memref<2x?xf32>, vector<2x[8]xf32>
  %z = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
    affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
    %x, %y, %zeros : vector<2x[4]xf32>, vector<2x[8]xf32> into vector<[4]x[8]xf32>
  vector.transfer_write %z, %c[%c0, %c0] {in_bounds = [true, true]} : vector<[4]x[8]xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: llvm.func @length(
// CHECK: arm_sme.intr.cntsd
func.func @length() -> index {
  %lanes = arm_sme.streaming_vl <word>
  return %lanes : index
}
