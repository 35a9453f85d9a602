// RUN: pyopt %s --lower-affine --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @loop
// CHECK: %[[UPPER:.*]] = arith.minsi %arg1, %c9
// CHECK: scf.for %arg2 = %c0 to %[[UPPER]] step %c2 {
// CHECK:   %[[HOLDS:.*]] = arith.andi
// CHECK:   scf.if %[[HOLDS]] {
// CHECK:     %[[INDEX:.*]] = arith.muli %arg2, %c3 overflow<nsw>
// CHECK:     %[[VALUE:.*]] = memref.load %arg0[%[[INDEX]]]
// CHECK:     memref.store %[[VALUE]], %arg0[%arg2]
func.func @loop(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 9)>()[%n] step 2 {
    affine.if affine_set<(i)[n] : (i >= 1, i == n)>(%i)[%n] {
      %0 = affine.load %m[%i * 3] : memref<?xf32>
      affine.store %0, %m[%i] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: @modulo_is_never_negative
// CHECK: %0 = arith.remsi %arg0, %c5
// CHECK: %1 = arith.cmpi slt, %0, %c0
// CHECK: %2 = arith.addi %0, %c5
// CHECK: arith.select %1, %2, %0
func.func @modulo_is_never_negative(%a: index) -> index {
  %0 = affine.apply affine_map<(a) -> (a mod 5)>(%a)
  return %0 : index
}

// CHECK-LABEL: @reduction
// CHECK: %cst = arith.constant 0xFF800000 : f32
// CHECK: scf.parallel (%arg1) = (%c0) to (%c4) step (%c1) init (%cst) -> f32 {
// CHECK:   scf.reduce(%arg0 : f32) {
// CHECK:     arith.maximumf %arg2, %arg3
func.func @reduction(%x: f32) -> f32 {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maximumf") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @transfer
// CHECK: memref.dma_start %arg0[%c1], %arg0[%c2], %arg2, %arg1[%c0]
// CHECK: memref.dma_wait %arg1[%{{.*}}], %arg2
// CHECK: memref.prefetch %arg0[%arg2], read, locality<1>, instr
func.func @transfer(%m: memref<?xf32>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %m[1], %m[2], %tag[0], %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  affine.prefetch %m[%n], read, locality<1>, instr : memref<?xf32>
  return
}

// CHECK-LABEL: @undefined_division
// CHECK-NEXT: affine.apply
func.func @undefined_division(%a: index) -> index {
  // expected-error @below {{division by non-positive value is not supported}}
  %0 = affine.apply affine_map<(a) -> (a floordiv 0)>(%a)
  return %0 : index
}
