// RUN: pyopt %s --llvm-optimize-for-nvvm-target | FileCheck %s

llvm.func @divide(%a: f16, %b: f16, %c: f32) -> f32 {
  // CHECK: nvvm.rcp.approx.ftz.f
  // CHECK-COUNT-2: llvm.intr.fma
  %half = llvm.fdiv %a, %b : f16
  %wide = llvm.fpext %half : f16 to f32
  // CHECK: llvm.fdiv %{{.*}} : f32
  %single = llvm.fdiv %wide, %c : f32
  llvm.return %single : f32
}
