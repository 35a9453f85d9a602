// RUN: pyopt %s --mlir-print-op-generic | pyopt --convert-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-vector-to-llvm=enable-x86vector | FileCheck %s --check-prefix=LLVM
// RUN: pyopt %s --convert-x86vector-to-llvm --lower-to-llvm | pytranslate --mlir-to-asm --mtriple=x86_64 \
// RUN:   --mattr=+avx512bf16,+avx512vp2intersect,+avxneconvert,+avxvnniint8 | FileCheck %s --check-prefix=ASM

// CHECK: x86vector.avx512.mask.compress %arg0, %{{[0-9]+}}, %arg1 : vector<16xf32>, vector<16xf32>
// CHECK: %k1, %k2 = x86vector.avx512.vp2intersect %arg3, %arg3 : vector<8xi64>
// CHECK: x86vector.avx.dot.i8 %arg1, %arg2, %arg2 : vector<16xi8> -> vector<4xi32>

// LLVM: %[[ZERO:.*]] = llvm.mlir.constant(dense<0.000000e+00> : vector<16xf32>)
// LLVM: "llvm.x86.avx512.mask.compress"(%arg1, %[[ZERO]], %arg0)
// LLVM: "llvm.x86.avx512.mask.rndscale.ps.512"
// LLVM: "llvm.x86.avx512.mask.scalef.pd.512"
// LLVM: "llvm.x86.avx512.vp2intersect.q.512"
// LLVM: "llvm.x86.avx512bf16.dpbf16ps.512"
// LLVM: "llvm.x86.avx512bf16.cvtneps2bf16.512"
// LLVM: "llvm.x86.avx.rsqrt.ps.256"
// LLVM: "llvm.x86.avx.dp.ps.256"
// LLVM: "llvm.x86.avx2.vpdpbssd.128"
// LLVM: "llvm.x86.vbcstnebf162ps256"
// LLVM: "llvm.x86.vcvtneeph2ps128"
// LLVM: "llvm.x86.vcvtneobf162ps256"

// ASM: vcompressps
// ASM: vpdpbssd
func.func @avx512(%k: vector<16xi1>, %a: vector<16xf32>, %d: vector<8xf64>, %l: vector<8xi64>, %m: i16, %n: i8, %b: vector<32xbf16>) -> (vector<16xf32>, vector<8xf64>, vector<8xi1>, vector<8xi1>, vector<16xbf16>) {
  %i = arith.constant 4 : i32
  %0 = x86vector.avx512.mask.compress %k, %a : vector<16xf32>
  %1 = x86vector.avx512.mask.compress %k, %0 {constant_src = dense<5.0> : vector<16xf32>} : vector<16xf32>
  %2 = x86vector.avx512.mask.compress %k, %1, %a : vector<16xf32>, vector<16xf32>
  %3 = x86vector.avx512.mask.rndscale %2, %i, %a, %m, %i : vector<16xf32>
  %4 = x86vector.avx512.mask.scalef %d, %d, %d, %n, %i : vector<8xf64>
  %5, %6 = x86vector.avx512.vp2intersect %l, %l : vector<8xi64>
  %7 = x86vector.avx512.dot %3, %b, %b : vector<32xbf16> -> vector<16xf32>
  %8 = x86vector.avx512.cvt.packed.f32_to_bf16 %7 : vector<16xf32> -> vector<16xbf16>
  return %7, %4, %5, %6, %8 : vector<16xf32>, vector<8xf64>, vector<8xi1>, vector<8xi1>, vector<16xbf16>
}
func.func @avx(%a: vector<8xf32>, %w: vector<4xi32>, %b: vector<16xi8>, %m: memref<16xbf16>, %h: memref<8xf16, strided<[1], offset: ?>>) -> (vector<8xf32>, vector<4xi32>, vector<8xf32>, vector<4xf32>, vector<8xf32>) {
  %0 = x86vector.avx.rsqrt %a : vector<8xf32>
  %1 = x86vector.avx.intr.dot %0, %a : vector<8xf32>
  %2 = x86vector.avx.dot.i8 %w, %b, %b : vector<16xi8> -> vector<4xi32>
  %3 = x86vector.avx.bcst_to_f32.packed %m : memref<16xbf16> -> vector<8xf32>
  %4 = x86vector.avx.cvt.packed.even.indexed_to_f32 %h : memref<8xf16, strided<[1], offset: ?>> -> vector<4xf32>
  %5 = x86vector.avx.cvt.packed.odd.indexed_to_f32 %m : memref<16xbf16> -> vector<8xf32>
  return %1, %2, %3, %4, %5 : vector<8xf32>, vector<4xi32>, vector<8xf32>, vector<4xf32>, vector<8xf32>
}
