// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @odd_widths
// CHECK: return %c-4_i3, %c-1_i3, %c0_i3, %c-2_i3, %c-3_i3, %c2_i3
func.func @odd_widths() -> (i3, i3, i3, i3, i3, i3) {
  %a = arith.constant -3 : i3
  %b = arith.constant 2 : i3
  %0 = arith.addi %b, %b : i3
  %1 = arith.divsi %a, %b : i3
  %2 = arith.divui %b, %a : i3
  %3 = arith.floordivsi %a, %b : i3
  %4 = arith.maxui %a, %b : i3
  %5:2 = arith.mulsi_extended %a, %b : i3
  return %0, %1, %2, %3, %4, %5#0 : i3, i3, i3, i3, i3, i3
}

// CHECK-LABEL: @undefined_stays
// CHECK: arith.divsi
// CHECK: arith.remui
// CHECK: arith.shli
// CHECK: arith.fptosi
func.func @undefined_stays() -> (i8, i8, i8, i8) {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %huge = arith.constant 300.0 : f32
  %0 = arith.divsi %least, %minus_one : i8
  %1 = arith.remui %least, %zero : i8
  %2 = arith.shli %least, %minus_one : i8
  %3 = arith.fptosi %huge : f32 to i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @floats
// CHECK-DAG: arith.constant dense<[2.048000e+03, 3.000000e+00]> : vector<2xf16>
// CHECK: arith.truncf
// CHECK: arith.addf %arg0
func.func @floats(%x: f32) -> (vector<2xf16>, f16, f32) {
  %a = arith.constant dense<[2048.0, 2.0]> : vector<2xf16>
  %b = arith.constant dense<1.0> : vector<2xf16>
  %0 = arith.addf %a, %b : vector<2xf16>
  %tenth = arith.constant 0.1 : f32
  %1 = arith.truncf %tenth : f32 to f16
  %zero = arith.constant 0.0 : f32
  %2 = arith.addf %x, %zero : f32
  return %0, %1, %2 : vector<2xf16>, f16, f32
}

// CHECK-LABEL: @identities
// CHECK-NEXT: %[[POISON:.*]] = ub.poison
// CHECK-NEXT: return %arg0, %arg1, %arg0, %[[POISON]]
func.func @identities(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %difference = arith.subi %x, %y : i32
  %0 = arith.addi %y, %difference : i32
  %product = arith.muli %x, %y overflow<nsw> : i32
  %1 = arith.divsi %product, %x : i32
  %wide = arith.extsi %x : i32 to i64
  %2 = arith.trunci %wide : i64 to i32
  %poison = ub.poison : i32
  %3 = arith.muli %x, %poison : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// 100 + 100 overflows as a signed byte, so only one promise survives.
// CHECK-LABEL: @merged_constants
// CHECK: arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
func.func @merged_constants(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @round_trips
// CHECK-NEXT: arith.index_cast %arg0 : index to i8
// CHECK-NEXT: %[[LOW:.*]] = arith.index_cast
// CHECK-NEXT: return %[[LOW]], %arg1
func.func @round_trips(%i: index, %byte: i8) -> (index, i8) {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_cast %byte : i8 to index
  %3 = arith.index_cast %2 : index to i8
  return %1, %3 : index, i8
}

// CHECK-LABEL: @single_rounding
// CHECK-NEXT: arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: arith.sitofp %arg1 : i64 to f64
// CHECK-NEXT: arith.truncf
func.func @single_rounding(%small: i32, %large: i64) -> (f32, f32) {
  %0 = arith.sitofp %small : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.sitofp %large : i64 to f64
  %3 = arith.truncf %2 : f64 to f32
  return %1, %3 : f32, f32
}

// What f32 would round is infinite in f16, but not in bf16.
// CHECK-LABEL: @rounding_hidden_by_overflow
// CHECK-NEXT: arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: arith.sitofp %arg0 : i32 to f16
// CHECK-NEXT: arith.truncf %{{.*}} : f32 to bf16
func.func @rounding_hidden_by_overflow(%x: i32) -> (f16, bf16) {
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.truncf %0 : f32 to f16
  %2 = arith.truncf %0 : f32 to bf16
  return %1, %2 : f16, bf16
}

// CHECK-LABEL: @comparisons
// CHECK: %[[ABOVE:.*]] = arith.cmpi sgt, %arg0, %c-3_i8
// CHECK: %[[BELOW:.*]] = arith.cmpi sle, %arg0, %c-3_i8
// CHECK: %[[BIT:.*]] = arith.extui %[[BELOW]]
// CHECK: return %[[ABOVE]], %[[BIT]]
func.func @comparisons(%x: i8) -> (i1, i8) {
  %bound = arith.constant -3.0 : f32
  %float = arith.sitofp %x : i8 to f32
  %0 = arith.cmpf ogt, %float, %bound : f32
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %1 = arith.select %0, %zero, %one : i8
  return %0, %1 : i1, i8
}

// No constant can have this type.
// CHECK-LABEL: @unknown_size
// CHECK-NEXT: arith.xori
func.func @unknown_size(%t: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.xori %t, %t : tensor<?xi8>
  return %0 : tensor<?xi8>
}
