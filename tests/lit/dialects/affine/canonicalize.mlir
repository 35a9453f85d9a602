// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @compose
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store %arg1, %arg0[%arg3 * 6 + symbol(%arg2) * 3 + 5]
func.func @compose(%m: memref<?xf32>, %x: f32, %n: index) {
  %c5 = arith.constant 5 : index
  affine.for %i = 0 to 9 {
    %0 = affine.apply affine_map<(i, n) -> (i * 2 + n)>(%i, %n)
    affine.store %x, %m[%0 * 3 + %c5] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @constants
// CHECK-DAG: %[[POISON:.*]] = ub.poison : index
// CHECK: return %c-3, %[[POISON]], %c-7, %c-2, %c3, %c-49
func.func @constants() -> (index, index, index, index, index, index) {
  %a = arith.constant -7 : index
  %0 = affine.apply affine_map<(a) -> (a floordiv 3)>(%a)
  %1 = affine.apply affine_map<()[a] -> (5 mod a)>()[%a]
  %2 = affine.min affine_map<(a) -> (a, 2)>(%a)
  %3:2 = affine.delinearize_index %a into (5) : index, index
  %4 = affine.linearize_index [%a, %a] by (6) : index
  return %0, %1, %2, %3#0, %3#1, %4 : index, index, index, index, index, index
}

// CHECK-LABEL: @loop_ranges
// CHECK: affine.for %arg3 = 0 to 8 {
// CHECK-NEXT: affine.store %arg1, %arg0[%arg2 floordiv 8, %arg3]
func.func @loop_ranges(%m: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to min affine_map<(i) -> (8, 70 - i)>(%i) {
      affine.store %x, %m[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @extrema
// CHECK-NEXT: %0 = affine.max affine_map<()[s0, s1] -> (3, s1, s0)>()[%arg1, %arg0]
// CHECK-NEXT: return %0, %arg1
func.func @extrema(%a: index, %b: index) -> (index, index) {
  %0 = affine.max affine_map<()[a] -> (a, 3, 3)>()[%a]
  %1 = affine.max affine_map<()[x, b] -> (x, b)>()[%0, %b]
  %2 = affine.min affine_map<(a)[b] -> (b)>(%a)[%b]
  return %1, %2 : index, index
}

// CHECK-LABEL: @idle_loops
// CHECK-NEXT: %0:2 = affine.for %arg3 = 0 to 3
// CHECK: return %arg0, %arg1, %0#0
func.func @idle_loops(%x: f32, %y: f32, %n: index) -> (f32, f32, f32) {
  %0 = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %a : f32
  }
  %1 = affine.for %i = 0 to 3 iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  %2:2 = affine.for %i = 0 to 3 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %0, %1, %2#0 : f32, f32, f32
}

// CHECK-LABEL: @known_condition
// CHECK-NEXT: return %arg1
func.func @known_condition(%x: f32, %y: f32) -> f32 {
  %0 = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %0 : f32
}

memref.global constant @table : memref<2x2xi32> = dense<[[10, 11], [12, 13]]>

// CHECK-LABEL: @constant_global
// CHECK: %[[OUTSIDE:.*]] = affine.load %{{.*}}[2, 0]
// CHECK: return %c12_i32, %[[OUTSIDE]]
func.func @constant_global() -> (i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %table[2, 0] : memref<2x2xi32>
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @split_and_join
// CHECK-NEXT: return %arg0, %arg0, %arg1
func.func @split_and_join(%a: index, %b: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %0#2] by (3, 5) : index
  %2 = affine.apply affine_map<(x, y, z) -> (x * 15 + y * 5 + z)>(%0#0, %0#1, %0#2)
  %3 = affine.linearize_index disjoint [%a, %b] by (7) : index
  %4:2 = affine.delinearize_index %3 into (7) : index, index
  return %1, %2, %4#1 : index, index, index
}

// CHECK-LABEL: @split_last_digit
// CHECK: %0:2 = affine.delinearize_index %arg1 into (2, 3)
// CHECK: return %arg0, %0#0, %c0, %0#1
func.func @split_last_digit(%a: index, %b: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (6) : index
  %1:4 = affine.delinearize_index %0 into (2, 1, 3) : index, index, index, index
  return %1#0, %1#1, %1#2, %1#3 : index, index, index, index
}

// CHECK-LABEL: @size_zero_stays_dynamic
// CHECK: affine.delinearize_index %arg0 into (%c0)
func.func @size_zero_stays_dynamic(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %0:2 = affine.delinearize_index %a into (%c0) : index, index
  return %0#1 : index
}
