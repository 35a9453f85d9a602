// Taking transfers and broadcasts out of loops.
// RUN: pyopt %s --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @pair_and_read(
// CHECK: vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
// CHECK: vector.transfer_read %arg1[%c4], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
// CHECK: scf.for %arg4 = %c0 to %arg3 step %c1 iter_args(%arg5 = %0) -> (vector<4xf32>) {
// CHECK: arith.addf %arg5, %1 : vector<4xf32>
// CHECK: scf.yield %3 : vector<4xf32>
// CHECK: vector.transfer_write %2, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
func.func @pair_and_read(%m: memref<8xf32>, %o: memref<8xf32>, %p: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %y = vector.transfer_read %o[%c4], %p {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %x, %y : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}

// CHECK-LABEL: @disjoint_neighbour(
// CHECK: vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
// CHECK: vector.transfer_read %arg0[%c4], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
// CHECK: scf.for %arg4 = %c0 to %arg3 step %c1 iter_args(%arg5 = %0) -> (vector<4xf32>) {
// CHECK: arith.addf %arg5, %1 : vector<4xf32>
// CHECK: scf.yield %3 : vector<4xf32>
// CHECK: vector.transfer_write %2, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
func.func @disjoint_neighbour(%m: memref<8xf32>, %o: memref<8xf32>, %p: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %y = vector.transfer_read %m[%c4], %p {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %x, %y : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}

// CHECK-LABEL: @overlapping_neighbour(
// CHECK: scf.for %arg4 = %c0 to %arg3 step %c1 {
// CHECK: vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
// CHECK: vector.transfer_read %arg0[%arg4], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
// CHECK: arith.addf %0, %1 : vector<4xf32>
// CHECK: vector.transfer_write %2, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
func.func @overlapping_neighbour(%m: memref<8xf32>, %o: memref<8xf32>, %p: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %y = vector.transfer_read %m[%i], %p {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    %s = arith.addf %x, %y : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  }
  return
}

// The loop may be empty because the memref is.
// CHECK-LABEL: @may_be_out_of_bounds(
// CHECK: scf.for
// CHECK-NEXT: vector.transfer_read
func.func @may_be_out_of_bounds(%m: memref<?xf32>, %p: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %s = arith.addf %x, %x : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.hoist_redundant_vector_transfers %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @may_not_run(
// CHECK: scf.for %arg4 = %c0 to %arg3 step %c1 {
// CHECK: vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
// CHECK: vector.transfer_read %arg1[%arg4], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
// CHECK: arith.addf %0, %1 : vector<4xf32>
// CHECK: vector.transfer_write %2, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
func.func @may_not_run(%m: memref<?xf32>, %o: memref<?xf32>, %p: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %y = vector.transfer_read %o[%i], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %s = arith.addf %x, %y : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

// CHECK-LABEL: @runs(
// CHECK: vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
// CHECK: scf.for %arg4 = %c0 to %c4 step %c1 iter_args(%arg5 = %0) -> (vector<4xf32>) {
// CHECK: vector.transfer_read %arg1[%arg4], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
// CHECK: arith.addf %arg5, %2 : vector<4xf32>
// CHECK: scf.yield %3 : vector<4xf32>
// CHECK: vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
func.func @runs(%m: memref<?xf32>, %o: memref<?xf32>, %p: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %y = vector.transfer_read %o[%i], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %s = arith.addf %x, %y : vector<4xf32>
    vector.transfer_write %s, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.hoist_redundant_vector_transfers %f {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @part_may_not_run(
// CHECK: vector.extract %arg0[1] : vector<4xf32> from vector<3x4xf32>
// CHECK: scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %0) -> (vector<4xf32>) {
// CHECK: vector.broadcast %1 : vector<4xf32> to vector<3x4xf32>
// CHECK: arith.cmpi slt, %c0, %arg1 : index
// CHECK: arith.select %3, %2, %arg0 : vector<3x4xf32>
func.func @part_may_not_run(%x: vector<3x4xf32>, %n: index) -> vector<3x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> vector<3x4xf32> {
    %e = vector.extract %t[1] : vector<4xf32> from vector<3x4xf32>
    %s = math.sqrt %e : vector<4xf32>
    %b = vector.broadcast %s : vector<4xf32> to vector<3x4xf32>
    scf.yield %b : vector<3x4xf32>
  }
  return %r : vector<3x4xf32>
}

// CHECK-LABEL: @part(
// CHECK: vector.extract %arg0[1] : vector<4xf32> from vector<3x4xf32>
// CHECK: scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %0) -> (vector<4xf32>) {
// CHECK: math.sqrt %arg3 : vector<4xf32>
// CHECK: scf.yield %3 : vector<4xf32>
// CHECK: vector.broadcast %1 : vector<4xf32> to vector<3x4xf32>
func.func @part(%x: vector<3x4xf32>, %n: index) -> vector<3x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %x) -> vector<3x4xf32> {
    %e = vector.extract %t[1] : vector<4xf32> from vector<3x4xf32>
    %s = math.sqrt %e : vector<4xf32>
    %b = vector.broadcast %s : vector<4xf32> to vector<3x4xf32>
    scf.yield %b : vector<3x4xf32>
  }
  return %r : vector<3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.hoist_redundant_vector_broadcasts %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
