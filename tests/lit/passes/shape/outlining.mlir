// RUN: pyopt %s --outline-shape-computation --split-input-file | FileCheck %s

// The shape of %x serves both, and %n is also returned, so it stays and is passed.
// CHECK-LABEL: func.func @doubled
// CHECK-NEXT:   %0 = arith.addi %arg1, %arg1
// CHECK-NEXT:   %1 = math.absf %arg0
// CHECK-NEXT:   %concat = tensor.concat dim(0) %1, %1
// CHECK-NEXT:   return %concat, %0
// CHECK:      shape.func private @shape_cal_1(%arg0: tensor<?xf32>, %arg1: index) -> !shape.shape
// CHECK-NEXT:   %c0 = arith.constant 0
// CHECK-NEXT:   %0 = shape_of %arg0
// CHECK-NEXT:   %1 = get_extent %0, %c0
// CHECK-NEXT:   %2 = arith.addi %1, %arg1
// CHECK-NEXT:   %3 = from_extents %2
// CHECK-NEXT:   return %3
// CHECK:      shape.func private @shape_cal_0(%arg0: tensor<?xf32>) -> tensor<1xindex>
// CHECK-NEXT:   %0 = shape_of %arg0
// CHECK-NEXT:   return %0
func.func @doubled(%x: tensor<?xf32>, %half: index) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %n = arith.addi %half, %half : index
  %same = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %abs = math.absf %x : tensor<?xf32>
  %0 = shape.with_shape %abs, %same : tensor<?xf32>, tensor<1xindex>
  %y = shape.value_of %0 : tensor<?xf32>
  %both = tensor.concat dim(0) %y, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %x, %c0 : tensor<?xf32>
  %sum = arith.addi %size, %n : index
  %longer = shape.from_extents %sum : index
  %1 = shape.with_shape %both, %longer : tensor<?xf32>, !shape.shape
  %z = shape.value_of %1 : tensor<?xf32>
  return %z, %n : tensor<?xf32>, index
}

// -----

// A shape gets one function however often it is attached. A value of another type stays wrapped.
// CHECK-LABEL: func.func @given
// CHECK-NEXT:   %0 = shape.with_shape %arg0, %arg1
// CHECK-NEXT:   %1 = shape.value_of %0 : tensor<4xf32>
// CHECK-NEXT:   return %arg0, %1
// CHECK-NEXT: }
// CHECK-NEXT: shape.func private @shape_cal_0_0(%arg0: !shape.shape) -> !shape.shape
// CHECK-NEXT:   return %arg0
// CHECK-NOT:  shape.func
func.func @given(%x: tensor<?xf32>, %s: !shape.shape) -> (tensor<?xf32>, tensor<4xf32>) {
  %0 = shape.with_shape %x, %s : tensor<?xf32>, !shape.shape
  %1 = shape.with_shape %x, %s : tensor<?xf32>, !shape.shape
  %a = shape.value_of %0 : tensor<?xf32>
  %b = shape.value_of %1 : tensor<4xf32>
  return %a, %b : tensor<?xf32>, tensor<4xf32>
}
func.func private @shape_cal_0()
