// RUN: pyopt %s --affine-loop-unroll-jam="unroll-jam-factor=2" --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK-LABEL: @row_sums
// CHECK: affine.for {{.*}} = 0 to 8 step 2
// CHECK:   %[[SUMS:.*]]:2 = affine.for
// CHECK-COUNT-2: arith.addf
// CHECK:   affine.store %[[SUMS]]#0
// CHECK:   affine.store %[[SUMS]]#1
func.func @row_sums(%a: memref<8x8xf32>, %sums: memref<8xf32>, %zero: f32) {
  affine.for %i = 0 to 8 {
    %sum = affine.for %j = 0 to 8 iter_args(%s = %zero) -> f32 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      %t = arith.addf %s, %x : f32
      affine.yield %t : f32
    }
    affine.store %sum, %sums[%i] : memref<8xf32>
  }
  return
}

// The initial value counts once.
// CHECK-LABEL: @integer_sum
// CHECK: %[[R:.*]]:2 = affine.for {{.*}} iter_args(%{{.*}} = %arg1, %{{.*}} = %c0_i32)
// CHECK: arith.addi %[[R]]#0, %[[R]]#1
func.func @integer_sum(%a: memref<8xi32>, %start: i32) -> i32 {
  %sum = affine.for %i = 0 to 8 iter_args(%s = %start) -> i32 {
    %x = affine.load %a[%i] : memref<8xi32>
    %t = arith.addi %s, %x : i32
    affine.yield %t : i32
  }
  return %sum : i32
}

// CHECK-LABEL: @float_sum
// CHECK-NOT: step
func.func @float_sum(%x: f32) -> f32 {
  // expected-remark @below {{it would reorder floating-point operations that lack 'reassoc'}}
  %sum = affine.for %i = 0 to 8 iter_args(%s = %x) -> f32 {
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}

// CHECK-LABEL: @antidiagonal
// CHECK-NOT: step
func.func @antidiagonal(%a: memref<9x9xf32>) {
  // expected-remark @below {{not unrolled and jammed: it would reverse a dependence}}
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      // expected-note @below {{this read must stay after it}}
      %x = affine.load %a[%i - 1, %j + 1] : memref<9x9xf32>
      // expected-note @below {{this write comes first}}
      affine.store %x, %a[%i, %j] : memref<9x9xf32>
    }
  }
  return
}
