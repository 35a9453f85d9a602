// RUN: pyopt %s --math-expand-ops | FileCheck %s
// RUN: pyopt %s --math-expand-ops=ops=tan,rsqrt | FileCheck %s --check-prefix=SOME

// CHECK-LABEL: @formulas
// CHECK: %[[SIN:.*]] = math.sin %arg0
// CHECK-NEXT: %[[COS:.*]] = math.cos %arg0
// CHECK-NEXT: %[[TAN:.*]] = arith.divf %[[SIN]], %[[COS]]
// CHECK-NEXT: %[[SQUARE:.*]] = arith.mulf %[[TAN]], %[[TAN]]
// CHECK-NEXT: %[[CUBE:.*]] = arith.mulf %[[SQUARE]], %[[TAN]]
// CHECK-NEXT: %[[CAPPED:.*]] = arith.minimumf %[[CUBE]], %arg2
// CHECK-NEXT: arith.maximumf %[[CAPPED]], %arg1
// SOME-LABEL: @formulas
// SOME: math.sin
// SOME: math.powf
// SOME: math.clampf
func.func @formulas(%x: f32, %low: f32, %high: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  %0 = math.tan %x : f32
  %1 = math.powf %0, %three : f32
  %2 = math.clampf %1 to [%low, %high] : f32
  return %2 : f32
}

// No constant has a dynamic shape.
// CHECK-LABEL: @dynamic
// CHECK-NEXT: math.rsqrt
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = math.rsqrt %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}
