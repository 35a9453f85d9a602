// RUN: pyopt %s --convert-elementwise-to-linalg | FileCheck %s

// CHECK-LABEL: @compare_and_select
// CHECK: %[[EMPTY:.*]] = tensor.empty(%dim) : tensor<?xi1>
// CHECK-NEXT: ins(%arg0, %arg1 : tensor<?xf32>, tensor<?xf32>) outs(%[[EMPTY]] :
// CHECK: arith.cmpf olt, %in, %in_0 : f32
// CHECK: indexing_maps = [#map1, #map, #map, #map]{{.*}} ins(%arg2, %arg3, %arg4 : i1, {{.*}} outs(%arg3 :
// CHECK: arith.select %in, %in_0, %in_1 : f32
func.func @compare_and_select(%a: tensor<?xf32>, %b: tensor<?xf32>, %c: i1, %d: tensor<4xf32>, %e: tensor<4xf32>) -> (tensor<?xi1>, tensor<4xf32>) {
  %less = arith.cmpf olt, %a, %b : tensor<?xf32>
  %either = arith.select %c, %d, %e : tensor<4xf32>
  return %less, %either : tensor<?xi1>, tensor<4xf32>
}

// CHECK-LABEL: @other_types_stay
// CHECK-NEXT: math.exp %arg0 : vector<2xf32>
// CHECK-NEXT: math.exp %arg1 : tensor<*xf32>
func.func @other_types_stay(%v: vector<2xf32>, %t: tensor<*xf32>) {
  %0 = math.exp %v : vector<2xf32>
  %1 = math.exp %t : tensor<*xf32>
  return
}
