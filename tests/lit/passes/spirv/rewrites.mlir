// RUN: pyopt %s --spirv-rewrite-inserts --spirv-canonicalize-gl --spirv-webgpu-prepare \
// RUN:   --decorate-spirv-composite-type-layout | FileCheck %s

!pair = !spirv.struct<(i32, i32)>
!bound = !spirv.ptr<!spirv.struct<(i8, !spirv.array<2 x vector<3xf32>>, i16)>, StorageBuffer>
spirv.module Logical GLSL450 {
  // CHECK: (i8 [0], !spirv.array<2 x vector<3xf32>, stride=16> [16], i16 [48])
  spirv.GlobalVariable @bound bind(0, 0) : !bound

  // CHECK-LABEL: @inserts
  // CHECK-NEXT: spirv.CompositeConstruct %arg0, %arg1
  spirv.func @inserts(%a: i32, %b: i32) -> !pair "None" {
    %0 = spirv.Undef : !pair
    %1 = spirv.CompositeInsert %a, %0[0 : i32] : i32 into !pair
    %2 = spirv.CompositeInsert %b, %1[1 : i32] : i32 into !pair
    spirv.ReturnValue %2 : !pair
  }

  // CHECK-LABEL: @clamps
  // CHECK-NEXT: %0 = spirv.GL.SClamp %arg0, %arg1, %arg2
  // CHECK-NEXT: %1 = spirv.GL.UClamp %0, %arg1, %arg2
  spirv.func @clamps(%x: i32, %low: i32, %high: i32) -> i32 "None" {
    %0 = spirv.SLessThan %low, %x : i32
    %1 = spirv.Select %0, %x, %low : i1, i32
    %2 = spirv.SLessThan %1, %high : i32
    %3 = spirv.Select %2, %1, %high : i1, i32
    %4 = spirv.ULessThan %3, %low : i32
    %5 = spirv.Select %4, %low, %3 : i1, i32
    %6 = spirv.ULessThan %high, %3 : i32
    %7 = spirv.Select %6, %high, %5 : i1, i32
    spirv.ReturnValue %7 : i32
  }

  // -100000 * 70000 is -2 * 2^32 + 1589934592.
  // CHECK-LABEL: @product
  // CHECK: spirv.CompositeConstruct %cst1589934592_i32, %cst-2_i32
  spirv.func @product() -> !pair "None" {
    %a = spirv.Constant -100000 : i32
    %b = spirv.Constant 70000 : i32
    %0 = spirv.SMulExtended %a, %b : !pair
    spirv.ReturnValue %0 : !pair
  }

  // CHECK-LABEL: @sum
  // CHECK: spirv.CompositeConstruct %cst4_i32, %cst1_i32
  spirv.func @sum() -> !pair "None" {
    %a = spirv.Constant -1 : i32
    %b = spirv.Constant 5 : i32
    %0 = spirv.IAddCarry %a, %b : !pair
    spirv.ReturnValue %0 : !pair
  }

  // CHECK: spirv.ReturnValue %false
  spirv.func @finite(%x: f32) -> i1 "None" {
    %0 = spirv.IsNan %x : f32
    spirv.ReturnValue %0 : i1
  }
}
