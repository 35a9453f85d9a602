// The second file includes the first, and adds only its patterns.
// RUN: pyopt --load-dialect-plugin=%S/Inputs/Demo.td --load-dialect-plugin=%S/Inputs/Rewrites.td \
// RUN:   %s --canonicalize --cse 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t.err
// RUN: pytranslate --td-to-python %S/Inputs/Rewrites.td -o %t.py
// RUN: pyopt --load-dialect-plugin=%t.py %s --canonicalize --cse | FileCheck %s

// WARNING: note: these patterns are left out: Native{{$}}

// CHECK-LABEL: @nested
// CHECK-NEXT: return %arg0
func.func @nested(%x: i64) -> i64 {
  %0 = demo.neg %x : i64
  %1 = demo.neg %0 : i64
  %2 = demo.scale %1 by 1 : i64
  %zero = demo.const 0 : i64
  %3 = demo.sub %2, %zero : i64
  return %3 : i64
}

// CHECK-LABEL: @either
// CHECK-NEXT: %0 = demo.sub %arg0, %arg1
// CHECK-NEXT: return %0, %0
func.func @either(%x: i32, %y: i32) -> (i32, i32) {
  %0 = demo.neg %y : i32
  %1 = demo.add %x, %0 : i32
  %2 = demo.add %0, %x : i32
  return %1, %2 : i32, i32
}

// CHECK-LABEL: @same_value_and_condition
// CHECK-NEXT: demo.scale %arg0 by 2 : i32
// CHECK-NEXT: demo.add %arg1, %arg1 : f32
func.func @same_value_and_condition(%x: i32, %y: f32) -> (i32, f32) {
  %0 = demo.add %x, %x : i32
  %1 = demo.add %y, %y : f32
  return %0, %1 : i32, f32
}

// CHECK-LABEL: @attributes
// CHECK-NEXT: %0 = demo.neg %arg0
// CHECK-NEXT: %1 = demo.scale %arg0 by 3
// CHECK-NEXT: %2 = demo.neg %1
// CHECK-NEXT: %3 = demo.scale %0 by -3
func.func @attributes(%x: i32) -> (i32, i32) {
  %0 = demo.neg %x : i32
  %1 = demo.scale %0 by 3 : i32
  %2 = demo.scale %0 by -3 : i32
  return %1, %2 : i32, i32
}

// CHECK-LABEL: @lists
// CHECK-NEXT: %0 = demo.sub %arg1, %arg0
// CHECK-NEXT: "demo.plain"(%arg2)
// CHECK-NEXT: %2 = demo.neg %arg2
// CHECK-NEXT: return %0, %2
func.func @lists(%x: i32, %y: i32, %t: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %0 = "demo.plain"(%x, %y) : (i32, i32) -> i32
  %1:2 = demo.split %t : (tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %0, %1#1 : i32, tensor<4xi32>
}

// An unused read goes, and an op of unknown effects stays.
// CHECK-LABEL: @effects
// CHECK-NEXT: demo.launch
// CHECK-NEXT: return
func.func @effects(%box: !demo.box<i8>) {
  %0 = demo.open %box : <i8>
  %1 = demo.launch
  return
}
