// RUN: pyopt %s --transform-interpreter | FileCheck %s
// RUN: pyopt %s | pyrun --entry-point-result=void | FileCheck %s --check-prefix=OUT

// CHECK-LABEL: @fill
// CHECK: gpu.launch
// CHECK-NOT: scf.forall
// CHECK: math.ctpop
func.func @fill(%m: memref<2x4x6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.forall (%b) in (2) {
    scf.forall (%i, %j) in (2, 3) {
      %k = affine.apply affine_map<(i, j) -> (3 * i + j)>(%i, %j)
      memref.store %k, %m[%b, %c0, %k] : memref<2x4x6xindex>
    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
    scf.forall (%i, %j) in (3, 2) {
      %k = affine.apply affine_map<(i, j) -> (2 * i + j)>(%i, %j)
      %r = affine.apply affine_map<(k) -> (5 - k)>(%k)
      %x = memref.load %m[%b, %c0, %r] : memref<2x4x6xindex>
      memref.store %x, %m[%b, %c1, %k] : memref<2x4x6xindex>
    } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
    scf.forall (%i) in (2) {
      scf.forall (%j) in (3) {
        %k = affine.apply affine_map<(i, j) -> (3 * i + j)>(%i, %j)
        memref.store %i, %m[%b, %c2, %k] : memref<2x4x6xindex>
      } {mapping = [#gpu.lane<linear_dim_0>]}
    } {mapping = [#gpu.warp<y>]}
    scf.forall (%i) in (6) {
      memref.store %i, %m[%b, %c3, %i] : memref<2x4x6xindex>
    } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<0x3330>]}
  } {mapping = [#gpu.block<x>]}
  return
}

// CHECK-LABEL: @copy
// CHECK: scf.forall (%{{.*}}, %{{.*}}) in (8, 4)
// CHECK: {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
func.func @copy(%a: tensor<16x16xf32>, %b: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %c = linalg.copy ins(%a : tensor<16x16xf32>) outs(%b : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %c : tensor<16x16xf32>
}

// OUT: ( ( 0, 1, 2, 3, 4, 5 ), ( 5, 4, 3, 2, 1, 0 ), ( 0, 0, 0, 1, 1, 1 ), ( 0, 1, 2, 3, 4, 5 ) )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2x4x6xindex>
  call @fill(%m) : (memref<2x4x6xindex>) -> ()
  %v = vector.transfer_read %m[%c1, %c0, %c0], %c0 : memref<2x4x6xindex>, vector<4x6xindex>
  vector.print %v : vector<4x6xindex>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "fill"} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    %t = transform.gpu.map_nested_forall_to_threads %l block_dims = [32, 2, 1] : (!transform.any_op) -> !transform.any_op
    %c = transform.structured.match ops {["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop, %tile = transform.structured.gpu.map_copy_to_threads %c total_num_threads = 32 desired_bit_alignment = 128
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %g = transform.structured.match attributes {sym_name = "main"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %g { transform.apply_patterns.gpu.eliminate_barriers } : !transform.any_op
    transform.yield
  }
}
