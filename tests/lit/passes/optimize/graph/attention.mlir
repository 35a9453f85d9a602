// RUN: pyopt %s --simplify-tensors --fuse-attention | FileCheck %s

// CHECK-LABEL: @attention
// CHECK: scf.forall (%{{.*}}, %{{.*}}) = (0, 0) to (2, 1024) step (1, 256)
// CHECK: linalg.softmax dimension(2) ins(%{{.*}} : tensor<1x256x1024xf32>)
// CHECK: tensor.parallel_insert_slice %{{.*}} : tensor<1x256x8xf32> into tensor<2x1024x8xf32>
!qv = tensor<2x1024x8xf32>
!k = tensor<2x8x1024xf32>
!scores = tensor<2x1024x1024xf32>
func.func @attention(%q: !qv, %k: !k, %v: !qv, %y: !qv) -> !qv {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !scores
  %z = linalg.fill ins(%zero : f32) outs(%e : !scores) -> !scores
  %s = linalg.batch_matmul ins(%q, %k : !qv, !k) outs(%z : !scores) -> !scores
  %p = linalg.softmax dimension(2) ins(%s : !scores) outs(%e : !scores) -> !scores
  %r = linalg.batch_matmul ins(%p, %v : !scores, !qv) outs(%y : !qv) -> !qv
  return %r : !qv
}

// A softmax down the columns needs all the queries.
// CHECK-LABEL: @by_columns
// CHECK-NOT: scf.forall
func.func @by_columns(%q: !qv, %k: !k, %v: !qv, %y: !qv, %z: !scores) -> !qv {
  %e = tensor.empty() : !scores
  %s = linalg.batch_matmul ins(%q, %k : !qv, !k) outs(%z : !scores) -> !scores
  %p = linalg.softmax dimension(1) ins(%s : !scores) outs(%e : !scores) -> !scores
  %r = linalg.batch_matmul ins(%p, %v : !scores, !qv) outs(%y : !qv) -> !qv
  return %r : !qv
}
