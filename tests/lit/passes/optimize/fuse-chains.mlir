// RUN: pyopt %s --linalg-fuse-chains | FileCheck %s

// CHECK-LABEL: func.func @into_reduction
// CHECK-NOT: linalg.exp
// CHECK: linalg.generic {{.*}} ["parallel", "reduction"]} ins(%arg0 : tensor<4x8xf32>)
// CHECK: math.exp
// CHECK-NEXT: arith.addf
// CHECK-NOT: linalg.generic
func.func @into_reduction(%x: tensor<4x8xf32>, %zero: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %e = linalg.exp ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %sum = linalg.reduce { arith.addf } ins(%e : tensor<4x8xf32>) outs(%zero : tensor<4xf32>) dimensions = [1]
  return %sum : tensor<4xf32>
}

// A broadcast or a product would compute each element many times.
// CHECK-LABEL: func.func @no_repeats
// CHECK: linalg.exp
// CHECK: linalg.generic {{.*}} tensor<8xf32>, tensor<8x8xf32>)
// CHECK: linalg.matmul
func.func @no_repeats(%x: tensor<8xf32>, %m: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %e = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  %b = linalg.broadcast ins(%e : tensor<8xf32>) outs(%m : tensor<8x8xf32>) dimensions = [0]
  %s = linalg.add ins(%b, %m : tensor<8x8xf32>, tensor<8x8xf32>) outs(%m : tensor<8x8xf32>) -> tensor<8x8xf32>
  %p = linalg.matmul ins(%s, %m : tensor<8x8xf32>, tensor<8x8xf32>) outs(%m : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %p : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @temporary
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
// CHECK: math.exp
// CHECK-NEXT: arith.addf
// CHECK: }
// CHECK-NEXT: return
func.func @temporary(%x: memref<8xf32>, %out: memref<8xf32>) {
  %t = memref.alloc() : memref<8xf32>
  linalg.exp ins(%x : memref<8xf32>) outs(%t : memref<8xf32>)
  linalg.add ins(%t, %x : memref<8xf32>, memref<8xf32>) outs(%out : memref<8xf32>)
  memref.dealloc %t : memref<8xf32>
  return
}

// CHECK-LABEL: func.func @still_needed
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0 : memref<8xf32>) outs(%arg1, %arg2 :
func.func @still_needed(%x: memref<8xf32>, %e: memref<8xf32>, %sum: memref<f32>) {
  linalg.exp ins(%x : memref<8xf32>) outs(%e : memref<8xf32>)
  linalg.reduce { arith.addf } ins(%e : memref<8xf32>) outs(%sum : memref<f32>) dimensions = [0]
  return
}

// CHECK-LABEL: func.func @hazards
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @hazards(%x: memref<8x8xf32>, %t: memref<8x8xf32>, %v: f32, %i: index) {
  linalg.exp ins(%x : memref<8x8xf32>) outs(%t : memref<8x8xf32>)
  linalg.transpose ins(%t : memref<8x8xf32>) outs(%x : memref<8x8xf32>) permutation = [1, 0]
  memref.store %v, %x[%i, %i] : memref<8x8xf32>
  linalg.abs ins(%x : memref<8x8xf32>) outs(%x : memref<8x8xf32>)
  return
}
