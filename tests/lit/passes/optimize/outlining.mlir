// RUN: pyopt %s --outline-kernels=min-kernels=3 | FileCheck %s

!m = memref<32x32xf32>

// A product keeps its fill. A buffer that only one kernel uses moves into it.
// CHECK: func.func private @[[PRODUCT:.*]](%arg0: memref<32x32xf32> {llvm.noalias}, %arg1: memref<32x32xf32>) attributes {no_inline}
// CHECK-NEXT: arith.constant
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: linalg.matmul
// CHECK: func.func private @[[PAIR:.*]](%arg0
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: linalg.add
// CHECK-NEXT: memref.dealloc
// CHECK-NOT: func.func private
// CHECK-LABEL: func.func @layers
// CHECK: call @[[PRODUCT]](%alloc, %arg0)
// CHECK-NEXT: %[[B:.*]] = memref.alloc
// CHECK-NEXT: call @[[PAIR]](%alloc, %[[B]])
// CHECK-NEXT: %[[C:.*]] = memref.alloc
// CHECK-NEXT: call @[[PRODUCT]](%[[C]], %[[B]])
func.func @layers(%x: !m) -> !m {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : !m
  linalg.fill ins(%zero : f32) outs(%a : !m)
  linalg.matmul ins(%x, %x : !m, !m) outs(%a : !m)
  %t = memref.alloc() : !m
  linalg.exp ins(%a : !m) outs(%t : !m)
  %b = memref.alloc() : !m
  linalg.add ins(%t, %a : !m, !m) outs(%b : !m)
  %c = memref.alloc() : !m
  linalg.fill ins(%zero : f32) outs(%c : !m)
  linalg.matmul ins(%b, %b : !m, !m) outs(%c : !m)
  memref.dealloc %t : !m
  return %c : !m
}

// CHECK-LABEL: func.func @short
// CHECK-NEXT: linalg.exp
func.func @short(%x: !m) {
  linalg.exp ins(%x : !m) outs(%x : !m)
  return
}
