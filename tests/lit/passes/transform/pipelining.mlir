// RUN: pyopt %s --mlir-print-op-generic | pyopt | pyopt --transform-interpreter \
// RUN:   --test-transform-dialect-erase-schedule -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: pyrun %t --entry-point-result=void | FileCheck %s

// IR-LABEL: @in_place
// IR-COUNT-2: vector.transfer_read
// IR: scf.for {{.*}} iter_args
func.func @in_place(%m: memref<24xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c24 = arith.constant 24 : index
  %pad = arith.constant 0 : i32
  %zero = arith.constant dense<0> : vector<2xi32>
  %sum = scf.for %i = %c0 to %c24 step %c2 iter_args(%s = %zero) -> vector<2xi32> {
    %v = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<24xi32>, vector<2xi32>
    %next = arith.addi %s, %v : vector<2xi32>
    %w = arith.addi %next, %s : vector<2xi32>
    vector.transfer_write %w, %m[%i] {in_bounds = [true]} : vector<2xi32>, memref<24xi32>
    scf.yield %next : vector<2xi32>
  } {pipelined}
  return %sum : vector<2xi32>
}

// IR-LABEL: @staged
// IR: memref.alloc() {staging} : memref<3x4xi32>
func.func @staged(%m: memref<24xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c24 = arith.constant 24 : index
  %zero = arith.constant 0 : i32
  %tile = memref.alloc() {staging} : memref<4xi32>
  %sum = scf.for %i = %c4 to %c24 step %c4 iter_args(%s = %zero) -> i32 {
    %part = memref.subview %m[%i] [4] [1] : memref<24xi32> to memref<4xi32, strided<[1], offset: ?>>
    memref.copy %part, %tile : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
    %half = memref.subview %tile[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
    %x = memref.load %half[%c1] : memref<2xi32, strided<[1], offset: 2>>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  memref.dealloc %tile : memref<4xi32>
  return %sum : i32
}

func.func @unrolled(%from: index, %to: index) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %sum = scf.for %i = %from to %to step %c3 iter_args(%s = %c0) -> index {
    %next = arith.addi %s, %i : index
    scf.yield %next : index
  } {unrolled}
  return %sum : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c24 = arith.constant 24 : index
  %m = memref.alloc() : memref<24xi32>
  scf.for %i = %c0 to %c24 step %c1 {
    %x = arith.index_cast %i : index to i32
    memref.store %x, %m[%i] : memref<24xi32>
  } {unrolled}
  // CHECK: 75
  %0 = call @staged(%m) : (memref<24xi32>) -> i32
  vector.print %0 : i32
  // CHECK-NEXT: ( 132, 144 )
  %1 = call @in_place(%m) : (memref<24xi32>) -> vector<2xi32>
  vector.print %1 : vector<2xi32>
  // CHECK-NEXT: ( 0, 1, 2, 5, 8, 13, 18, 25, 32, 41, 50, 61, 72, 85, 98, 113, 128, 145, 162, 181, 200, 221, 242, 265 )
  %2 = vector.load %m[%c0] : memref<24xi32>, vector<24xi32>
  vector.print %2 : vector<24xi32>
  // CHECK-NEXT: 92
  %3 = call @unrolled(%c1, %c24) : (index, index) -> index
  vector.print %3 : index
  // A loop that ends before it starts.
  // CHECK-NEXT: {{^}}0
  %4 = call @unrolled(%c24, %c0) : (index, index) -> index
  vector.print %4 : index
  memref.dealloc %m : memref<24xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} attributes {pipelined} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.pipeline %loop {iteration_interval = 1, read_latency = 3} : (!transform.op<"scf.for">) -> !transform.any_op
    %tile = transform.structured.match ops{["memref.alloc"]} attributes {staging} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.memref.multibuffer %tile {factor = 3, skip_analysis} : (!transform.op<"memref.alloc">) -> !transform.any_op
    %loops = transform.structured.match ops{["scf.for"]} attributes {unrolled} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loops {factor = 5} : !transform.any_op
    transform.yield
  }
}
