// RUN: pyopt %s --convert-scf-to-emitc | FileCheck %s
// RUN: pyopt %s --convert-to-emitc | FileCheck %s --check-prefix=ALL

// CHECK-LABEL: @affine_bounds
// CHECK: emitc.for {{.*}} : !emitc.size_t
// CHECK: emitc.for {{.*}} : !emitc.ptrdiff_t
func.func @affine_bounds(%n: index) {
  %c1 = arith.constant 1 : index
  %whole = affine.apply affine_map<()[s0] -> (s0 floordiv 4 * 4)>()[%n]
  %last = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
  scf.for %i = %c1 to %whole step %c1 {
  }
  scf.for %i = %c1 to %last step %c1 {
  }
  return
}

// The op folds to poison, which C lacks, and so it stays as it was.
// ALL-LABEL: @poison_position
// ALL: vector.insert %arg1, %arg0 [%{{.*}}]
func.func @poison_position(%v: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %none = arith.constant -1 : index
  %0 = vector.insert %x, %v[%none] : f32 into vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @same_start_each_time
// CHECK: emitc.do
// CHECK-NOT: if
// CHECK: } while {
func.func @same_start_each_time(%start: i32, %limit: memref<1xi32>, %i: index) {
  scf.while (%x = %start) : (i32) -> () {
    %0 = memref.load %limit[%i] : memref<1xi32>
    %1 = arith.cmpi slt, %x, %0 : i32
    scf.condition(%1)
  } do {
    scf.yield %start : i32
  }
  return
}
