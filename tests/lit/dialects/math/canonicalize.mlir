// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @library
// CHECK-DAG: %[[SINE:.*]] = arith.constant 0.909297406 : f32
// CHECK-DAG: %[[ANGLE:.*]] = arith.constant 0.000000e+00 : f32
// CHECK: %[[ROOT:.*]] = math.sqrt
// CHECK: return %[[SINE]], %[[ANGLE]], %[[ROOT]]
func.func @library() -> (f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %negative = arith.constant -4.0 : f32
  %0 = math.sin %two : f32
  %1 = math.atan2 %zero, %zero : f32
  %2 = math.sqrt %negative : f32
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: @integers
// CHECK: return %c3_i7, %c2_i7, %c36_i7
func.func @integers() -> (i7, i7, i7) {
  %c = arith.constant 12 : i7
  %six = arith.constant 6 : i7
  %0 = math.ctlz %c : i7
  %1 = math.cttz %c : i7
  %2 = math.ipowi %six, %1 : i7
  return %0, %1, %2 : i7, i7, i7
}
