// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

func.func @ops(%arg0: i32, %arg1: f32) {
  // CHECK: %0 = math.ctlz %arg0 : i32
  %0 = math.ctlz %arg0 : i32
  // CHECK: %1 = math.fpowi %arg1, %arg0 fastmath<afn> : f32, i32
  %1 = math.fpowi %arg1, %arg0 fastmath<afn> : f32, i32
  // CHECK: %2 = math.clampf %arg1 to [%1, %arg1] : f32
  %2 = math.clampf %arg1 to [%1, %arg1] : f32
  // CHECK: %3 = math.isnan %arg1 : f32
  %3 = math.isnan %arg1 : f32
  // CHECK: %sin, %cos = math.sincos %arg1 : f32
  %sin, %cos = math.sincos %arg1 : f32
  return
}
