// RUN: pyopt %s --allow-unregistered-dialect --cse | FileCheck %s

// CHECK-LABEL: @pure
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %[[FLAGGED:.*]] = arith.addi %arg0, %arg1 overflow<nsw>
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[FLAGGED]]
func.func @pure(%x: i32, %y: i32) -> (i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %commuted = arith.addi %y, %x : i32
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  %unused = arith.muli %x, %y : i32
  return %sum, %commuted, %flagged : i32, i32, i32
}

// CHECK-LABEL: @dominance
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli
// CHECK: arith.subi %[[SQUARE]], %arg0
// CHECK: arith.subi %[[SQUARE]], %arg0
func.func @dominance(%x: i32, %c: i1) -> i32 {
  %square = arith.muli %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %again = arith.muli %x, %x : i32
  %left = arith.subi %again, %x : i32
  return %left : i32
^right:
  %right = arith.subi %square, %x : i32
  return %right : i32
}

// CHECK-LABEL: @reads
// CHECK-NEXT: %[[BEFORE:.*]] = memref.load
// CHECK-NEXT: "my.unknown"
// CHECK-NEXT: %[[AFTER:.*]] = memref.load
// CHECK-NEXT: return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
func.func @reads(%m: memref<i32>) -> (i32, i32, i32) {
  %first = memref.load %m[] : memref<i32>
  %second = memref.load %m[] : memref<i32>
  "my.unknown"() : () -> ()
  %third = memref.load %m[] : memref<i32>
  return %first, %second, %third : i32, i32, i32
}

// CHECK-LABEL: @regions
// CHECK: return %[[R:.*]], %[[R]] :
func.func @regions(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %a = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }
  %b = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }
  return %a, %b : i32, i32
}

// CHECK-LABEL: @allocations
// CHECK-COUNT-2: memref.alloc
func.func @allocations() -> (memref<i32>, memref<i32>) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  return %a, %b : memref<i32>, memref<i32>
}
