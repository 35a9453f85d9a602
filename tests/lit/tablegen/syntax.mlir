// The file, and the Python that it is written as, read and print the same IR.
// RUN: pyopt --load-dialect-plugin=%S/Inputs/Demo.td %s 2>&1 | FileCheck %s
// RUN: pytranslate --td-to-python %S/Inputs/Demo.td -o %t.py
// RUN: pyopt --load-dialect-plugin=%t.py %s --mlir-print-op-generic -o %t.mlir
// RUN: FileCheck %s --check-prefix=GENERIC < %t.mlir
// RUN: pyopt --load-dialect-plugin=%t.py %t.mlir | FileCheck %s

// CHECK-NOT: warning
// CHECK: @terms(!demo.token, !demo.box<i8>, !demo.box<f32, 4>, !demo.tensor<[2, 3] of <i8>>)
// CHECK-SAME: a = #demo.layout<name = "a", tileRatio = 5.000000e-01, mode = slow>
// CHECK-SAME: b = #demo.layout<name = "b", tileRatio = 1.000000e+00, mode = fast, padding = 2 : i8>
// CHECK-SAME: c = #demo<mode slow>, d = #demo.access<read|write>, e = #demo.number<3> : i16
func.func private @terms(!demo.token, !demo.box<i8, 1>, !demo.box<f32, 4>,
                         !demo.tensor<[2, 3] of !demo.box<i8>>) attributes {
  a = #demo.layout<mode = slow, name = "a", tileRatio = 0.5>,
  b = #demo.layout<name = "b", tileRatio = 1.0, mode = fast, padding = 2 : i8>,
  c = #demo<mode slow>, d = #demo.access<write | read>, e = #demo.number<3> : i16}

// CHECK-LABEL: @values
func.func @values(%t: tensor<4xf32>, %box: !demo.box<i8>, %n: index, %d: tensor<?xf32>) {
  // CHECK-NEXT: %0 = demo.const 7 : i8
  %0 = demo.const 7 : i8
  // CHECK-NEXT: %1 = demo.open %arg1 : <i8>
  %1 = demo.open %box : !demo.box<i8>
  // CHECK-NEXT: %2 = demo.add %0, %1 : i8
  %2 = demo.add %0, %1 : i8
  // CHECK-NEXT: %low, %high = demo.split %arg0 : (tensor<4xf32>) -> (tensor<1xf32>, tensor<3xf32>)
  %3:2 = demo.split %t : (tensor<4xf32>) -> (tensor<1xf32>, tensor<3xf32>)
  // CHECK-NEXT: %3 = demo.launch{{$}}
  %4 = demo.launch
  // CHECK-NEXT: %4 = demo.launch async after %3 sizes[%arg2, %arg2] with (%0), (%1, %arg2) : (i8), (i8, index)
  // GENERIC: <{async, group_sizes = array<i32: 1, 2>, operandSegmentSizes = array<i32: 1, 2, 3>}>
  %5 = demo.launch sizes[%n, %n] after %4 async with (%0), (%1, %n) : (i8), (i8, index)
  // CHECK-NEXT: "demo.plain"(%arg0, %arg3) : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  %6 = "demo.plain"(%t, %d) : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  return
}

// CHECK-LABEL: @attributes
func.func @attributes() {
  // CHECK-NEXT: demo.paint red none{{$}}
  // GENERIC: <{access = 0 : i8, coats = 1 : i64, color = 0 : i32, mode = #demo<mode fast>}>
  demo.paint red none in fast {coats = 1}
  // CHECK-NEXT: demo.paint "light blue" "read|write" in slow rights <read> at [1.000000e+00, 2.500000e+00] {alpha = 1.000000e+00 : f32, coats = 2 : i64}
  // GENERIC: <{access = -127 : i8, {{.*}} color = 5 : i32,
  demo.paint "light blue" "write|read" in slow rights <read> at [1.0, 2.5] {coats = 2, alpha = 1.0 : f32}
  // CHECK-NEXT: demo.props 3 <{name = "n"}> {other}
  // GENERIC: <{count = 3 : i64, exact = false, name = "n"}> {other}
  demo.props 3 <{name = "n", exact = false}> {other}
  // CHECK-NEXT: demo.jump ^bb1 or ^bb1, ^bb2
  demo.jump ^a or ^a, ^b
^a:
  // CHECK: demo.jump ^bb2{{$}}
  demo.jump ^b
^b:
  return
}

// CHECK: demo.scope @empty {
// CHECK-NEXT: }
// GENERIC: "demo.yield"
demo.scope @empty {}
