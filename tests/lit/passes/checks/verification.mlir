// RUN: pyopt %s --generate-runtime-verification | FileCheck %s
// RUN: pyopt %s --generate-runtime-verification=verbose-level=0 | FileCheck %s --check-prefix=BRIEF
// RUN: not pyopt %s --generate-runtime-verification=verbose-level=2 2>&1 | FileCheck %s --check-prefix=LEVEL

// LEVEL: error: generate-runtime-verification pass: set verboseLevel to 0 or 1

// A message has the op as it was named before any check was added.
// CHECK-LABEL: func.func @accesses
// CHECK: %[[ABOVE:.*]] = arith.cmpi sge, %arg2, %c0
// CHECK: %[[BELOW:.*]] = arith.cmpi slt, %arg2, %dim
// CHECK: %[[BOTH:.*]] = arith.andi %[[ABOVE]], %[[BELOW]]
// CHECK: cf.assert %[[BOTH]], "ERROR: Runtime op verification failed\0A%0 = memref.load %arg0[%arg2] : memref<?xf32>\0A^ out-of-bounds access\0ALocation: loc(\22here\22)"
// CHECK: tensor.insert %0 into {{.*}} out-of-bounds access
// CHECK: tensor.rank
// CHECK: ^ index is out of bounds
// BRIEF: "ERROR: Runtime op verification failed\0A^ out-of-bounds access\0ALocation: loc(\22here\22)"
func.func @accesses(%m: memref<?xf32>, %t: tensor<4x?xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<?xf32> loc("here")
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<4x?xf32>
  %2 = tensor.dim %t, %i : tensor<4x?xf32>
  return
}

// CHECK-LABEL: func.func @views
// CHECK: ^ rank mismatch
// CHECK: ^ size mismatch of dim 0
// CHECK: ^ offset mismatch
// CHECK: ^ stride mismatch of dim 0
// CHECK: ^ size of 0-th source/target dim does not match
// CHECK: ^ memref is not aligned to 16
// CHECK: ^ static result dims in reassoc group do not divide src dim evenly
// CHECK: ^ offset 0 is out-of-bounds
// CHECK: ^ subview runs out-of-bounds along dimension 0
func.func @views(%any: memref<*xf32>, %m: memref<?xf32>, %i: index) {
  %0 = memref.cast %any : memref<*xf32> to memref<4xf32>
  memref.copy %0, %m : memref<4xf32> to memref<?xf32>
  %1 = memref.assume_alignment %m, 16 : memref<?xf32>
  %2 = memref.expand_shape %m [[0, 1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %3 = memref.subview %m[%i][2][1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  return
}

// CHECK-LABEL: func.func @loops
// CHECK: scf.if
// CHECK: affine.apply
// CHECK: ^ unexpected negative result on dimension #0 of input/output operand #0
// CHECK: index.cmp sle
// CHECK: ^ dimension #0 of input/output operand #0 is incompatible with inferred dimension size
// CHECK: index.cmp eq
func.func @loops(%x: memref<?xf32>, %window: memref<3xf32>, %y: memref<?xf32>) {
  linalg.conv_1d ins(%x, %window : memref<?xf32>, memref<3xf32>) outs(%y : memref<?xf32>)
  return
}
