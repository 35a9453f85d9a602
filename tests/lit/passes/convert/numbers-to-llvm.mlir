// RUN: pyopt %s --convert-to-llvm --reconcile-unrealized-casts | FileCheck %s

// CHECK-LABEL: @extended(
// CHECK-NEXT: %0 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i8, i8) -> !llvm.struct<(i8, i1)>
// CHECK-NEXT: %1 = llvm.extractvalue %0[0] : !llvm.struct<(i8, i1)> 
// CHECK-NEXT: %2 = llvm.extractvalue %0[1] : !llvm.struct<(i8, i1)> 
// CHECK-NEXT: %3 = llvm.sext %1 : i8 to i16
// CHECK-NEXT: %4 = llvm.sext %arg1 : i8 to i16
// CHECK-NEXT: %5 = llvm.mul %3, %4 : i16
// CHECK-NEXT: %6 = llvm.trunc %5 : i16 to i8
// CHECK-NEXT: %7 = llvm.mlir.constant(8 : i16) : i16
// CHECK-NEXT: %8 = llvm.lshr %5, %7 : i16
// CHECK-NEXT: %9 = llvm.trunc %8 : i16 to i8
// CHECK-NEXT: %10 = llvm.select %2, %6, %9 : i1, i8
// CHECK-NEXT: llvm.return %10 : i8
func.func @extended(%a: i8, %b: i8) -> i8 {
  %0:2 = arith.addui_extended %a, %b : i8, i1
  %1:2 = arith.mulsi_extended %0#0, %b : i8
  %2 = arith.select %0#1, %1#0, %1#1 : i8
  return %2 : i8
}

// CHECK-LABEL: @complex_parts(
// CHECK-NEXT: %0 = llvm.extractvalue %arg1[1] : !llvm.struct<(f32, f32)> 
// CHECK-NEXT: %1 = llvm.extractvalue %arg1[0] : !llvm.struct<(f32, f32)> 
// CHECK-NEXT: %2 = llvm.extractvalue %arg1[1] : !llvm.struct<(f32, f32)> 
// CHECK: llvm.intr.maximum
// CHECK: llvm.intr.sqrt
// CHECK: llvm.insertvalue %0, %{{.*}}[0] : !llvm.struct<(f32, f32)>
func.func @complex_parts(%x: f32, %w: complex<f32>) -> complex<f32> {
  %im = complex.im %w : complex<f32>
  %abs = complex.abs %w : complex<f32>
  %z = complex.create %im, %abs : complex<f32>
  return %z : complex<f32>
}

// CHECK-LABEL: @complex_constant(
// CHECK-NEXT: %0 = llvm.mlir.constant([1.000000e+00 : f32, 2.000000e+00 : f32]) : !llvm.struct<(f32, f32)>
// CHECK-NEXT: llvm.return %0 : !llvm.struct<(f32, f32)>
func.func @complex_constant() -> complex<f32> {
  %0 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  return %0 : complex<f32>
}

// CHECK-LABEL: @indices(
// CHECK-NEXT: %0 = llvm.lshr %arg0, %arg1 : i64
// CHECK-NEXT: %1 = llvm.mlir.constant(0 : i64) : i64
// CHECK-NEXT: %2 = llvm.mlir.constant(1 : i64) : i64
// CHECK-NEXT: %3 = llvm.sub %0, %2 : i64
// CHECK-NEXT: %4 = llvm.udiv %3, %arg1 : i64
// CHECK-NEXT: %5 = llvm.add %4, %2 : i64
// CHECK-NEXT: %6 = llvm.icmp "eq" %0, %1 : i64
// CHECK-NEXT: %7 = llvm.select %6, %1, %5 : i1, i64
// CHECK-NEXT: %8 = llvm.icmp "ule" %7, %arg0 : i64
// CHECK-NEXT: llvm.return %8 : i1
func.func @indices(%a: index, %b: index) -> i1 {
  %0 = index.shru %a, %b
  %1 = index.ceildivu %0, %b
  %2 = index.cmp ule(%1, %a)
  return %2 : i1
}

// CHECK-LABEL: @math(
// CHECK-NEXT: %0 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
// CHECK-NEXT: %1 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
// CHECK-NEXT: %2 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
// CHECK-NEXT: %3 = "llvm.intr.is.fpclass"(%2) <{bit = 3 : i32}> : (f32) -> i1
// CHECK-NEXT: %4 = "llvm.intr.abs"(%arg1) <{is_int_min_poison = false}> : (i32) -> i32
// CHECK-NEXT: %5 = llvm.select %3, %4, %arg1 : i1, i32
// CHECK-NEXT: llvm.return %5 : i32
func.func @math(%x: f32, %n: i32) -> i32 {
  %sin, %cos = math.sincos %x : f32
  %0 = math.isnan %cos : f32
  %1 = math.absi %n : i32
  %2 = arith.select %0, %1, %n : i32
  return %2 : i32
}

// CHECK-LABEL: @never(
// CHECK-NEXT: llvm.unreachable
func.func @never() {
  ub.unreachable
}
