// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @subtractions(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: %c-7_i32 = arith.constant -7 : i32
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.addi %arg0, %c-7_i32 : i32
// CHECK-NEXT: %2 = arith.subi %c7_i32, %arg0 : i32
// CHECK-NEXT: %3 = arith.subi %c0_i32, %arg1 : i32
// CHECK-NEXT: return %0, %1, %2, %3 : i32, i32, i32, i32
func.func @subtractions(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %minus_one = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  %negated = arith.muli %y, %minus_one : i32
  %sum = arith.addi %x, %three : i32
  %difference = arith.subi %x, %y : i32
  %0 = arith.addi %x, %negated : i32
  %1 = arith.subi %sum, %ten : i32
  %2 = arith.subi %ten, %sum : i32
  %3 = arith.subi %difference, %x : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @extended(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.muli %arg0, %arg1 : i32
// CHECK-NEXT: %2 = arith.cmpi slt, %arg0, %c0_i32 : i32
// CHECK-NEXT: %3 = arith.extsi %2 : i1 to i32
// CHECK-NEXT: return %0, %1, %arg0, %3 : i32, i32, i32, i32
func.func @extended(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %0:2 = arith.addui_extended %x, %y : i32, i1
  %1:2 = arith.mului_extended %x, %y : i32
  %2:2 = arith.mulsi_extended %x, %one : i32
  return %0#0, %1#0, %2#0, %2#1 : i32, i32, i32, i32
}

// CHECK-LABEL: @negations(
// CHECK-NEXT: %0 = arith.divf %arg0, %arg1 : f32
// CHECK-NEXT: return %0 : f32
func.func @negations(%x: f32, %y: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.negf %y : f32
  %2 = arith.divf %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @extensions(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: %2 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.extui %arg0 : i8 to i64
// CHECK-NEXT: %4 = arith.extui %arg1 : i8 to i16
// CHECK-NEXT: return %1, %2, %3, %4 : i32, i1, i64, i16
func.func @extensions(%x: i8, %y: i8) -> (i32, i1, i64, i16) {
  %wide_x = arith.extui %x : i8 to i32
  %wide_y = arith.extui %y : i8 to i32
  %0 = arith.xori %wide_x, %wide_y : i32
  %1 = arith.cmpi ne, %wide_x, %wide_y : i32
  %2 = arith.extsi %wide_x : i32 to i64
  %3 = arith.trunci %wide_y : i32 to i16
  return %0, %1, %2, %3 : i32, i1, i64, i16
}

// CHECK-LABEL: @high_half(
// CHECK-NEXT: %c16_i32 = arith.constant 16 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c16_i32 : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i16
// CHECK-NEXT: return %1 : i16
func.func @high_half(%x: i32) -> i16 {
  %count = arith.constant 16 : i32
  %0 = arith.shrsi %x, %count : i32
  %1 = arith.trunci %0 : i32 to i16
  return %1 : i16
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %0 : bf16
func.func @bitcasts(%x: f16) -> bf16 {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %0 : i16 to bf16
  return %1 : bf16
}

// CHECK-LABEL: @selections(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg3 : f32
// CHECK-NEXT: %1 = arith.select %arg0, %arg2, %arg1 : f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @selections(%p: i1, %a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %true = arith.constant true
  %inner = arith.select %p, %b, %c : f32
  %not_p = arith.xori %p, %true : i1
  %0 = arith.select %p, %a, %inner : f32
  %1 = arith.select %not_p, %a, %b : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @factors(
// CHECK-NEXT: %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT: %0 = arith.muli %arg0, %c9_i32 : i32
// CHECK-NEXT: return %0 : i32
func.func @factors(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %0 = arith.muli %x, %three : i32
  %1 = arith.muli %0, %three : i32
  return %1 : i32
}
