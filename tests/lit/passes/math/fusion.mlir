// RUN: pyopt %s --math-sincos-fusion --math-uplift-to-fma | FileCheck %s

// CHECK-LABEL: @waves
// CHECK-NEXT: %sin, %cos = math.sincos %arg0
// CHECK-NEXT: %[[DOUBLE:.*]] = arith.addf %cos, %cos
// CHECK-NEXT: %[[OTHER:.*]] = math.sin %arg0 fastmath<nnan>
// CHECK-NEXT: return %[[DOUBLE]], %sin, %[[OTHER]]
func.func @waves(%x: f32) -> (f32, f32, f32) {
  %0 = math.cos %x : f32
  %1 = arith.addf %0, %0 : f32
  %2 = math.sin %x : f32
  %3 = math.sin %x fastmath<nnan> : f32
  return %1, %2, %3 : f32, f32, f32
}

// CHECK-LABEL: @sums
// CHECK: math.fma %arg0, %arg1, %arg2 fastmath<nnan,contract>
// CHECK-NEXT: arith.addf
func.func @sums(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %product = arith.mulf %a, %b fastmath<fast> : f32
  %0 = arith.addf %c, %product fastmath<nnan,contract> : f32
  %1 = arith.addf %c, %product : f32
  return %0, %1 : f32, f32
}
