// RUN: pyopt %s --int-range-optimizations | FileCheck %s
// RUN: pyopt %s --arith-unsigned-when-equivalent | FileCheck %s --check-prefix=UNSIGNED

// CHECK-LABEL: @in_a_loop
// CHECK:       scf.for %[[I:.*]] = %{{.*}} to
// CHECK-NEXT:    vector.print %[[I]]
// CHECK-NEXT:    vector.print %true
// UNSIGNED-LABEL: @in_a_loop
// UNSIGNED:       arith.remui
// UNSIGNED:       arith.cmpi ult
func.func @in_a_loop() {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    %same = arith.remsi %i, %c8 : index
    vector.print %same : index
    %below = arith.cmpi slt, %i, %c8 : index
    vector.print %below : i1
  }
  return
}

// An unsigned loop can count past the greatest signed number.
// CHECK-LABEL: @unsigned_loop
// CHECK:       arith.cmpi sge
// UNSIGNED-LABEL: @unsigned_loop
// UNSIGNED:       arith.cmpi sge
func.func @unsigned_loop(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  scf.for unsigned %i = %c0 to %n step %c1 : i8 {
    %sign = arith.cmpi sge, %i, %c0 : i8
    vector.print %sign : i1
  }
  return
}

// CHECK-LABEL: @other_dialects
// CHECK:       return %true, %true, %true, %true_0, %cst
func.func @other_dialects(%m: memref<?xf32>, %t: tensor<2x5xf32>, %x: index) -> (i1, i1, i1, i1, vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %size = memref.dim %m, %c0 : memref<?xf32>
  %0 = arith.cmpi sge, %size, %c0 : index
  %either = tensor.dim %t, %x : tensor<2x5xf32>
  %1 = arith.cmpi ult, %either, %c6 : index
  %digit = affine.apply affine_map<(d0) -> (d0 mod 11 floordiv 2)>(%x)
  %2 = arith.cmpi slt, %digit, %c6 : index
  %rest = index.remu %x, %c6
  %3 = index.cmp ult(%rest, %c6)
  %steps = vector.step : vector<4xindex>
  %mixed = vector.insert %rest, %steps[1] : index into vector<4xindex>
  %sixes = vector.broadcast %c6 : index to vector<4xindex>
  %4 = arith.cmpi ult, %mixed, %sixes : vector<4xindex>
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, vector<4xi1>
}

// CHECK-LABEL: @counts_for_ever
// CHECK:       arith.addi
func.func private @counts_for_ever(%n: i64) {
  %c1 = arith.constant 1 : i64
  %next = arith.addi %n, %c1 : i64
  call @counts_for_ever(%next) : (i64) -> ()
  return
}
func.func @start() {
  %c0 = arith.constant 0 : i64
  call @counts_for_ever(%c0) : (i64) -> ()
  return
}
