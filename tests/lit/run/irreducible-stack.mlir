// A loop with two entries, whose iterations would take 4 GB of stack in all.
// RUN: pyrun %s --entry-point-result=i64 | FileCheck %s --match-full-lines
// CHECK: 1000000

func.func @count(%starts_left: i1, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %limit = arith.constant 1000000 : i64
  cf.cond_br %starts_left, ^left(%zero : i64), ^right(%zero : i64)
^left(%i: i64):
  %scratch = memref.alloca(%size) : memref<?xi64>
  memref.store %i, %scratch[%c0] : memref<?xi64>
  %same = memref.load %scratch[%c0] : memref<?xi64>
  cf.br ^right(%same : i64)
^right(%j: i64):
  %next = arith.addi %j, %one : i64
  %more = arith.cmpi slt, %next, %limit : i64
  cf.cond_br %more, ^left(%next : i64), ^exit
^exit:
  return %next : i64
}

func.func @main() -> i64 {
  %false = arith.constant false
  %size = arith.constant 512 : index
  %0 = call @count(%false, %size) : (i1, index) -> i64
  return %0 : i64
}
