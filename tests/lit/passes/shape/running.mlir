// RUN: pyopt %s --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

// [2, 1] and [3] broadcast to [2, 3], and then [7] follows.
// CHECK: 42
// CHECK-NEXT: 21
func.func @count(%t: tensor<?x1xf32>, %sizes: tensor<1xi32>, %n: index) {
  %a = shape.shape_of %t : tensor<?x1xf32> -> !shape.shape
  %b = shape.value_as_shape %sizes : tensor<1xi32> -> !shape.shape
  %fit = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %both = shape.assuming %fit -> (!shape.shape) {
    %0 = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
    shape.assuming_yield %0 : !shape.shape
  }
  %size = shape.index_to_size %n
  %last = shape.from_extents %size : !shape.size
  %seven = shape.const_shape [7] : !shape.shape
  %same = shape.meet %last, %seven : !shape.shape, !shape.shape -> !shape.shape
  %all = shape.concat %both, %same : !shape.shape, !shape.shape -> !shape.shape
  %count = shape.num_elements %all : !shape.shape -> !shape.size
  %c2 = shape.const_size 2
  %half = shape.div %count, %c2 : !shape.size, !shape.size -> !shape.size
  %0 = shape.size_to_index %count : !shape.size
  %1 = shape.size_to_index %half : !shape.size
  vector.print %0 : index
  vector.print %1 : index
  return
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %t = tensor.empty(%c2) : tensor<?x1xf32>
  %sizes = arith.constant dense<3> : tensor<1xi32>
  func.call @count(%t, %sizes, %c7) : (tensor<?x1xf32>, tensor<1xi32>, index) -> ()
  return
}
