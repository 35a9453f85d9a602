// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

shape.function_library @library {
  func @same(%x: !shape.value_shape) -> !shape.shape {
    %0 = shape_of %x : !shape.value_shape -> !shape.shape
    return %0 : !shape.shape
  }
} mapping {my.op = @same}
func.func @others(%t: tensor<2xindex>, %n: !shape.size) {
  %shape = shape.from_extent_tensor %t : tensor<2xindex>
  %pair = shape.with_shape %t, %shape : tensor<2xindex>, !shape.shape
  %value = shape.value_of %pair : tensor<2xindex>
  %again = shape.value_as_shape %t : tensor<2xindex> -> !shape.shape
  %met = shape.meet %shape, %again, error = "differ" : !shape.shape, !shape.shape -> !shape.shape
  %shown = "shape.debug_print"(%met) : (!shape.shape) -> !shape.shape
  %least = shape.reduce(%shape, %n) : !shape.shape -> !shape.size {
  ^bb0(%i: index, %size: !shape.size, %so_far: !shape.size):
    %0 = shape.min %size, %so_far : !shape.size, !shape.size -> !shape.size
    shape.yield %0 : !shape.size
  }
  return
}

// CHECK: shape.function_library @library {
// CHECK-NEXT: func @same(%arg0: !shape.value_shape) -> !shape.shape {
// CHECK-NEXT: %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
// CHECK-NEXT: return %0 : !shape.shape
// CHECK-NEXT: }
// CHECK-NEXT: } mapping {my.op = @same}
// CHECK-NEXT: func.func @others(%arg0: tensor<2xindex>, %arg1: !shape.size) {
// CHECK-NEXT: %0 = shape.from_extent_tensor %arg0 : tensor<2xindex>
// CHECK-NEXT: %1 = shape.with_shape %arg0, %0 : tensor<2xindex>, !shape.shape
// CHECK-NEXT: %2 = shape.value_of %1 : tensor<2xindex>
// CHECK-NEXT: %3 = shape.value_as_shape %arg0 : tensor<2xindex> -> !shape.shape
// CHECK-NEXT: %4 = shape.meet %0, %3, error = "differ" : !shape.shape, !shape.shape -> !shape.shape
// CHECK-NEXT: %5 = "shape.debug_print"(%4) : (!shape.shape) -> !shape.shape
// CHECK-NEXT: %6 = shape.reduce(%0, %arg1) : !shape.shape -> !shape.size {
// CHECK-NEXT: ^bb0(%arg2: index, %arg3: !shape.size, %arg4: !shape.size):
// CHECK-NEXT: %7 = shape.min %arg3, %arg4 : !shape.size, !shape.size -> !shape.size
// CHECK-NEXT: shape.yield %7 : !shape.size
// CHECK-NEXT: }
// CHECK-NEXT: return
// CHECK-NEXT: }
