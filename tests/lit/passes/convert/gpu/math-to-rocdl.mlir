// RUN: pyopt %s --convert-math-to-rocdl=chipset=gfx90a | FileCheck %s

// CHECK: llvm.func @__ocml_sin_f32(f32) -> f32
func.func @f(%x: f32, %low: f32, %high: f32) -> f32 {
  // CHECK: %0 = llvm.call @__ocml_sin_f32(%arg0)
  // CHECK: rocdl.fmed3 %0, %arg1, %arg2
  %0 = math.sin %x : f32
  %1 = math.clampf %0 to [%low, %high] : f32
  return %1 : f32
}
