// RUN: pyopt %s --resolve-sizes --simplify-tensors | FileCheck %s

#line = affine_map<(i) -> (i)>
#plane = affine_map<(i, j) -> (i, j)>

// CHECK-DAG: #[[BACKWARDS:.*]] = affine_map<(d0) -> (-d0 + 2)>
// CHECK-LABEL: @flipped
// CHECK: indexing_maps = [#[[BACKWARDS]],
// CHECK-NOT: tensor.extract
func.func @flipped(%e: tensor<3xi32>) -> tensor<3xi32> {
  %c = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %last = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [#line], iterator_types = ["parallel"]} outs(%e : tensor<3xi32>) {
  ^bb0(%unused: i32):
    %i = linalg.index 0 : index
    %j = arith.subi %last, %i : index
    %x = tensor.extract %c[%j] : tensor<3xi32>
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// x[0, arange(8)], with Python's negative subscripts.
// CHECK-LABEL: @counted
// CHECK: %[[I:.*]] = linalg.index 0
// CHECK-NEXT: tensor.extract %arg0[%[[I]]]
func.func @counted(%x: tensor<9xf32>, %e: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %nine = arith.constant 9 : i64
  %row = tensor.expand_shape %x [[0, 1]] output_shape [1, 9] : tensor<9xf32> into tensor<1x9xf32>
  %blank = tensor.empty() : tensor<8xi64>
  %range = linalg.generic {indexing_maps = [#line], iterator_types = ["parallel"]} outs(%blank : tensor<8xi64>) {
  ^bb0(%unused: i64):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i64
    linalg.yield %n : i64
  } -> tensor<8xi64>
  %r = linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]} ins(%range : tensor<8xi64>) outs(%e : tensor<8xf32>) {
  ^bb0(%n: i64, %unused: f32):
    %is_negative = arith.cmpi slt, %n, %zero : i64
    %wrapped = arith.addi %n, %nine : i64
    %m = arith.select %is_negative, %wrapped, %n : i64
    %i = arith.index_cast %m : i64 to index
    %is_inside = arith.cmpi slt, %m, %nine : i64
    cf.assert %is_inside, "beyond the end"
    %y = tensor.extract %row[%c0, %i] : tensor<1x9xf32>
    linalg.yield %y : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @upsampled
// CHECK: %[[TABLE:.*]] = linalg.generic {{.*}} outs(%{{.*}} : tensor<6xindex>)
// CHECK: arith.divui
// CHECK: linalg.generic {{.*}} ins(%[[TABLE]] :
// CHECK-NOT: arith.divui
func.func @upsampled(%x: tensor<3x8xf32>, %e: tensor<6x8xf32>) -> tensor<6x8xf32> {
  %two = arith.constant 2 : i64
  %r = linalg.generic {indexing_maps = [#plane], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<6x8xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %n = arith.index_cast %i : index to i64
    %half = arith.divui %n, %two : i64
    %k = arith.index_cast %half : i64 to index
    %y = tensor.extract %x[%k, %j] : tensor<3x8xf32>
    linalg.yield %y : f32
  } -> tensor<6x8xf32>
  return %r : tensor<6x8xf32>
}

// CHECK-LABEL: @viewed
// CHECK: tensor.expand_shape %arg0 {{\[\[}}0], [1, 2]]
// CHECK-NOT: tensor.extract
func.func @viewed(%x: tensor<?x6xf32>) -> tensor<?x2x3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?x6xf32>
  %is_inferred = arith.cmpi slt, %n, %c0 : index
  %m = arith.select %is_inferred, %c1, %n : index
  %shape = tensor.from_elements %m, %c2, %c3 : tensor<3xindex>
  %y = tensor.reshape %x(%shape) : (tensor<?x6xf32>, tensor<3xindex>) -> tensor<?x2x3xf32>
  %e = tensor.empty(%n) : tensor<?x2x3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%e : tensor<?x2x3xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %is_one = arith.cmpi eq, %m, %c1 : index
    %row = arith.select %is_one, %c0, %i : index
    %z = tensor.extract %y[%row, %j, %k] : tensor<?x2x3xf32>
    linalg.yield %z : f32
  } -> tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}
