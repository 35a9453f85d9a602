// RUN: pyopt %s --affine-loop-interchange="permutation=1,0" --remarks --verify-diagnostics \
// RUN:   --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --affine-loop-interchange | FileCheck %s --check-prefix=BEST
// RUN: pyopt %s --affine-loop-interchange="permutation=2,0,1" | FileCheck %s --check-prefix=ROTATE
// RUN: pyopt %s --affine-loop-skew --affine-loop-interchange="permutation=1,0" \
// RUN:   --mlir-print-local-scope | FileCheck %s --check-prefix=WAVE
// RUN: not pyopt %s --affine-loop-interchange="permutation=1,1" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INVALID

// INVALID: error: 'permutation' must name each depth from 0 to 1 once

// CHECK-LABEL: @matmul
// CHECK-NEXT: 0 to 5
// CHECK-NEXT: 0 to 4
// CHECK-NEXT: 0 to 6
// BEST-LABEL: @matmul
// BEST-NEXT: 0 to 4
// BEST-NEXT: 0 to 6
// BEST-NEXT: 0 to 5
// ROTATE-LABEL: @matmul
// ROTATE-NEXT: 0 to 6
// ROTATE-NEXT: 0 to 4
// ROTATE-NEXT: 0 to 5
func.func @matmul(%a: memref<4x6xf32>, %b: memref<6x5xf32>, %c: memref<4x5xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 5 {
      affine.for %k = 0 to 6 {
        %x = affine.load %a[%i, %k] : memref<4x6xf32>
        %y = affine.load %b[%k, %j] : memref<6x5xf32>
        %z = affine.load %c[%i, %j] : memref<4x5xf32>
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.store %s, %c[%i, %j] : memref<4x5xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: @triangle
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to %arg1 {
// CHECK-NEXT: affine.for %{{.*}} = max affine_map<(d0) -> (d0, 0)>(%[[J]]) to %arg1 {
func.func @triangle(%a: memref<?x?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to affine_map<(i) -> (i + 1)>(%i) {
      affine.store %x, %a[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// The outer loop has the unit stride, but can only go inside once the nest is skewed.
// CHECK-LABEL: @antidiagonal
// CHECK-NEXT: 1 to 8
// BEST-LABEL: @antidiagonal
// BEST-NEXT: 1 to 8
// WAVE-LABEL: @antidiagonal
// WAVE-NEXT: affine.for %[[T:.*]] = 1 to 14 {
// WAVE-NEXT: = max affine_map<(d0) -> (d0 - 6, 1)>(%[[T]]) to min affine_map<(d0) -> (d0 + 1, 8)>(%[[T]])
func.func @antidiagonal(%a: memref<8x8xf32>) {
  // expected-remark @below {{not interchanged: it would reverse a dependence}}
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 7 {
      // expected-note @below {{this read must stay after it}}
      %x = affine.load %a[%j + 1, %i - 1] : memref<8x8xf32>
      // expected-note @below {{this write comes first}}
      affine.store %x, %a[%j, %i] : memref<8x8xf32>
    }
  }
  return
}
