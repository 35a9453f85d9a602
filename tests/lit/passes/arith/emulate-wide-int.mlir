// The same results come from whole integers and from their halves.
// RUN: pyrun %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: pyopt %s --inline=default-pipeline= --memref-emulate-wide-int --symbol-dce -o %t
// RUN: FileCheck %s --check-prefix=HALVED < %t
// RUN: pyrun %t --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: pyopt %s --mem2reg --arith-emulate-wide-int \
// RUN:   | pyrun --entry-point-result=void | FileCheck %s --match-full-lines

// HALVED: memref.alloca() : memref<vector<2xi32>>

func.func private @show(%x: i64) {
  %count = arith.constant 32 : i64
  %shifted = arith.shrsi %x, %count : i64
  %high = arith.trunci %shifted : i64 to i32
  %low = arith.trunci %x : i64 to i32
  %both = vector.from_elements %high, %low : vector<2xi32>
  vector.print %both : vector<2xi32>
  return
}

func.func private @compute(%n: i32, %zero: index) {
  %cell = memref.alloca() : memref<i64>
  %wide = arith.extsi %n : i32 to i64
  memref.store %wide, %cell[] : memref<i64>
  %x = memref.load %cell[] : memref<i64>
  %big = arith.constant 0x180000000 : i64
  %none = arith.index_cast %zero : index to i64

  // CHECK: ( -5, -2147483648 )
  %product = arith.muli %x, %big : i64
  call @show(%product) : (i64) -> ()
  // CHECK-NEXT: ( 6, -3 )
  %difference = arith.subi %big, %product : i64
  %sum = arith.addi %difference, %x : i64
  %mixed = arith.xori %sum, %none : i64
  %carry = arith.constant 0x100000000 : i64
  %more = arith.addi %mixed, %carry : i64
  call @show(%more) : (i64) -> ()
  // CHECK-NEXT: ( 1, -2147483648 )
  %left = arith.shli %big, %none : i64
  %right = arith.shrui %left, %none : i64
  %greater = arith.maxsi %right, %x : i64
  call @show(%greater) : (i64) -> ()

  // 2^56 + 2^32 + 1 is just past a tie, which is lost if the high half is rounded by itself.
  // CHECK-NEXT: ( -16777218, 0 )
  %past = arith.constant 0x100000100000001 : i64
  %negated = arith.subi %none, %past : i64
  %float = arith.sitofp %negated : i64 to f32
  %back = arith.fptosi %float : f32 to i64
  call @show(%back) : (i64) -> ()

  // CHECK-NEXT: ( 1, 0 )
  %ns = vector.from_elements %n, %n : vector<2xi32>
  %xs = arith.extui %ns : vector<2xi32> to vector<2xi64>
  %limits = arith.constant dense<[0x100000000, 7]> : vector<2xi64>
  %below = arith.cmpi slt, %xs, %limits : vector<2xi64>
  vector.print %below : vector<2xi1>
  return
}

memref.global "private" @inputs : memref<2xi32> = dense<[-3, 0]>

func.func @main() {
  %inputs = memref.get_global @inputs : memref<2xi32>
  %n = affine.load %inputs[0] : memref<2xi32>
  %narrow = affine.load %inputs[1] : memref<2xi32>
  %zero = arith.index_cast %narrow : i32 to index
  call @compute(%n, %zero) : (i32, index) -> ()
  return
}
