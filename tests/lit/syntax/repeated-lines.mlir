// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   --linalg-generalize-named-ops | FileCheck %s --check-prefix=BODIES

// A line that repeats an earlier one is not parsed again, which must make no difference.

// CHECK-LABEL: @operands
// CHECK: %4 = arith.subi %arg1, %0#1 : i32
// CHECK-NEXT: %5 = arith.subi %4, %4 : i32
// CHECK-NEXT: %6 = arith.subi %0#0, %5 : i32
// CHECK-NEXT: %7 = arith.subi %6, %arg0 {late} : i32
func.func @operands(%a: i32, %b: i32) {
  %p:2 = "my.pair"() : () -> (i32, i32)
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %0, %a : i32
  %2 = arith.subi %1, %0 : i32
  %3 = arith.subi %b, %p#1 : i32
  %4 = arith.subi %3, %3 : i32
  %5 = arith.subi %p#0, %4 : i32
  %6 = arith.subi %5, %a
    {late} : i32
  return
}

// CHECK-LABEL: @continued
// CHECK-COUNT-3: cf.assert %arg0, "%x"{{$}}
// CHECK-NEXT: cf.assert %arg0, "%x" {more}
func.func @continued(%c: i1) {
  cf.assert %c, "%x"
  cf.assert %c, "%x"
  cf.assert %c, "%x"
  cf.assert %c, "%x"
    {more}
  return
}

// CHECK-LABEL: @one_name_twice
// CHECK: affine.load %arg0[%arg1, %arg1]
func.func @one_name_twice(%m: memref<4x4xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i, %j] : memref<4x4xf32>
  %1 = affine.load %m[%j, %i] : memref<4x4xf32>
  %2 = affine.load %m[%i, %j] : memref<4x4xf32>
  %3 = affine.load %m[%i, %i] : memref<4x4xf32>
  return
}

// CHECK-LABEL: @several_lines
// CHECK-COUNT-3: linalg.add ins(%arg0, %arg1 : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT: linalg.add ins(%arg1, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg2 : memref<4xf32>)
// CHECK-NEXT: linalg.add {more} ins(%arg1, %arg0
// BODIES-LABEL: @several_lines
// BODIES-COUNT-5: arith.addf %in, %in_0 : f32
func.func @several_lines(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf32>)
    outs(%b : memref<4xf32>)
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf32>)
    outs(%b : memref<4xf32>)
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf32>)
    outs(%b : memref<4xf32>)
  linalg.add ins(%b, %a : memref<4xf32>, memref<4xf32>)
    outs(%c : memref<4xf32>)
  linalg.add ins(%b, %a : memref<4xf32>, memref<4xf32>)
    outs(%c : memref<4xf32>)
  {more}
  return
}

// -----

// expected-note @+1 {{prior use here}}
func.func @wrong_type(%a: i32, %b: i32, %f: f32) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  // expected-error @+1 {{use of value '%f' expects different type than prior uses}}
  %3 = arith.subi %a, %f : i32
  return
}
