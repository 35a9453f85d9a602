// RUN: pyopt %s --expand-slow-vector-ops | FileCheck %s

// CHECK-LABEL: func.func @cube
// CHECK: %[[SQUARE:.*]] = arith.mulf %arg0, %arg0
// CHECK-NEXT: arith.mulf %[[SQUARE]], %arg0
// CHECK-NEXT: math.powf %arg0, %arg0
func.func @cube(%x: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %three = arith.constant dense<3.0> : vector<4xf32>
  %cube = math.powf %x, %three : vector<4xf32>
  %other = math.powf %x, %x : vector<4xf32>
  return %cube, %other : vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: func.func @halves
// CHECK: math.sqrt {{.*}} : vector<4xf32>
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: math.sqrt %arg1 : f16
func.func @halves(%x: vector<4xf16>, %y: f16) -> (vector<4xf16>, f16) {
  %roots = math.sqrt %x : vector<4xf16>
  %root = math.sqrt %y : f16
  return %roots, %root : vector<4xf16>, f16
}

// CHECK-LABEL: func.func @maximum
// CHECK-COUNT-3: arith.maximumf {{.*}} : vector<4xf32>
// CHECK-NEXT: vector.extract
// CHECK-NEXT: vector.reduction <maximumf>, %arg1
func.func @maximum(%x: vector<8xf32>, %odd: vector<6xf32>) -> (f32, f32) {
  %a = vector.reduction <maximumf>, %x : vector<8xf32> into f32
  %b = vector.reduction <maximumf>, %odd : vector<6xf32> into f32
  return %a, %b : f32, f32
}
