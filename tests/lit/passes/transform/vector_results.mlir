// Rewritten programs print what they would have, also where MLIR's would not.
// RUN: pyopt %s --transform-interpreter --test-transform-dialect-erase-schedule -o %t
// RUN: pyrun %t -e main --entry-point-result=void | FileCheck %s

func.func @signed_fields(%bytes: vector<3xi8>) -> vector<8xi16> {
  %fields = vector.bitcast %bytes : vector<3xi8> to vector<8xi3>
  %r = arith.extsi %fields : vector<8xi3> to vector<8xi16>
  return %r : vector<8xi16>
}

func.func @move(%m: memref<?xi32>, %from: index, %to: index) {
  %padding = arith.constant -1 : i32
  %v = vector.transfer_read %m[%from], %padding : memref<?xi32>, vector<4xi32>
  vector.transfer_write %v, %m[%to] : vector<4xi32>, memref<?xi32>
  return
}

func.func @doubled(%start: vector<2x2xi32>, %count: index) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %count step %c1 iter_args(%all = %start) -> vector<2x2xi32> {
    %row = vector.extract %all[1] : vector<2xi32> from vector<2x2xi32>
    %twice = arith.addi %row, %row : vector<2xi32>
    %next = vector.broadcast %twice : vector<2xi32> to vector<2x2xi32>
    scf.yield %next : vector<2x2xi32>
  }
  return %r : vector<2x2xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index

  // CHECK: ( 0, 1, 2, 3, -4, -3, -2, -1 )
  %bytes = arith.constant dense<[0x88, 0xC6, 0xFA]> : vector<3xi8>
  %fields = call @signed_fields(%bytes) : (vector<3xi8>) -> vector<8xi16>
  vector.print %fields : vector<8xi16>

  // CHECK-NEXT: ( 5, 6, -1, 5, 6, -1 )
  // CHECK-NEXT: ( -1, -1, -1, -1, 6, -1 )
  %buffer = memref.alloca() : memref<6xi32>
  %m = memref.cast %buffer : memref<6xi32> to memref<?xi32>
  %numbers = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
  vector.store %numbers, %m[%c0] : memref<?xi32>, vector<6xi32>
  call @move(%m, %c4, %c0) : (memref<?xi32>, index, index) -> ()
  call @move(%m, %c0, %c3) : (memref<?xi32>, index, index) -> ()
  %moved = vector.load %m[%c0] : memref<?xi32>, vector<6xi32>
  vector.print %moved : vector<6xi32>
  call @move(%m, %c0, %c9) : (memref<?xi32>, index, index) -> ()
  call @move(%m, %c9, %c0) : (memref<?xi32>, index, index) -> ()
  %beyond = vector.load %m[%c0] : memref<?xi32>, vector<6xi32>
  vector.print %beyond : vector<6xi32>

  // CHECK-NEXT: ( ( 24, 32 ), ( 24, 32 ) )
  // CHECK-NEXT: ( ( 1, 2 ), ( 3, 4 ) )
  %start = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %thrice = call @doubled(%start, %c3) : (vector<2x2xi32>, index) -> vector<2x2xi32>
  vector.print %thrice : vector<2x2xi32>
  %never = call @doubled(%start, %c0) : (vector<2x2xi32>, index) -> vector<2x2xi32>
  vector.print %never : vector<2x2xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.rewrite_narrow_types
      transform.apply_patterns.vector.split_transfer_full_partial
    } : !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_broadcasts %all : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
