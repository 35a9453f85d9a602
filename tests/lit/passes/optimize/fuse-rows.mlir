// RUN: pyopt %s --linalg-decompose-softmax --linalg-fuse-rows | FileCheck %s
// RUN: pyopt %s --linalg-decompose-softmax --linalg-fuse-rows=threads=2 | FileCheck %s --check-prefix=TWO

// CHECK-LABEL: func.func @rows
// CHECK-NOT: memref<100xf32>
// CHECK: memref.alloc() : memref<1xf32>
// CHECK: scf.for
// CHECK: memref.subview %arg0[%arg2, 0] [1, 64] [1, 1]
// CHECK: arith.maximumf
// CHECK: math.exp
// CHECK: arith.addf
// CHECK-NOT: scf.for
// CHECK: arith.divf
// TWO-LABEL: func.func @rows
// TWO: scf.parallel {{.*}} step (%c50)
// TWO: memref.alloc() : memref<1xf32>
// TWO: scf.for
func.func @rows(%x: memref<100x64xf32>, %out: memref<100x64xf32>) {
  linalg.softmax dimension(1) ins(%x : memref<100x64xf32>) outs(%out : memref<100x64xf32>)
  return
}

// CHECK-LABEL: func.func @columns_and_short_rows
// CHECK-NOT: scf.for
// CHECK: return
func.func @columns_and_short_rows(%x: memref<100x64xf32>, %y: memref<100x3xf32>) {
  linalg.softmax dimension(0) ins(%x : memref<100x64xf32>) outs(%x : memref<100x64xf32>)
  linalg.softmax dimension(1) ins(%y : memref<100x3xf32>) outs(%y : memref<100x3xf32>)
  return
}

// CHECK-LABEL: func.func @dynamic
// CHECK: scf.for
// CHECK: memref.subview %arg0[%{{.*}}, 0] [1, %{{.*}}] [1, 1]
// CHECK-NOT: scf.for
// CHECK: arith.divf
func.func @dynamic(%x: memref<?x?xf32>) {
  linalg.softmax dimension(1) ins(%x : memref<?x?xf32>) outs(%x : memref<?x?xf32>)
  return
}
