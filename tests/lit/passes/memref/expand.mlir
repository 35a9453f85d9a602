// RUN: pyopt %s --memref-expand --expand-realloc | filecheck %s --check-prefixes=CHECK,FREE
// RUN: pyopt %s --memref-expand --expand-realloc=emit-deallocs=false | filecheck %s

// CHECK-LABEL: @reshape
// CHECK: %[[READ:.*]] = memref.load %arg1[%c1]
// CHECK: %[[SIZE:.*]] = arith.index_cast %[[READ]]
// CHECK: %[[STRIDE:.*]] = arith.muli %{{.*}}, %[[SIZE]]
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [3, %[[SIZE]]], strides: [%[[STRIDE]], 1]
func.func @reshape(%m: memref<*xf32>, %shape: memref<2xi32>) -> memref<3x?xf32> {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<2xi32>) -> memref<3x?xf32>
  return %0 : memref<3x?xf32>
}

// CHECK-LABEL: @realloc
// CHECK: arith.cmpi ult, %c3, %arg1
// CHECK: %alloc = memref.alloc(%arg1)
// CHECK: memref.copy %arg0, %subview
// FREE-NEXT: memref.dealloc %arg0
// CHECK-NEXT: scf.yield %alloc
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1]
func.func @realloc(%m: memref<3xf32>, %n: index) -> memref<?xf32> {
  %0 = memref.realloc %m(%n) : memref<3xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// Like every conversion, it folds the ops that it has no opinion of.
// CHECK-LABEL: @folds
// CHECK: index.add %arg0, %
func.func @folds(%x: index) -> index {
  %two = arith.constant 2 : index
  %0 = index.add %two, %x
  return %0 : index
}
