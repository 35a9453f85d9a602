// RUN: pyopt %s --async-parallel-for | FileCheck %s --check-prefix=TASKS
// RUN: pyopt %s --async-parallel-for --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s
// RUN: pyopt %s --async-parallel-for="async-dispatch=false num-workers=-1 min-task-size=7" --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

// Blocks grow from 1004 iterations to 4 rows, so fewer are needed. Each iteration runs once.
// CHECK: 32100
// CHECK-NEXT: 32100
func.func @count(%total: memref<i32>, %from: index, %to: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = arith.constant 300 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i, %j) = (%from, %c0) to (%to, %columns) step (%c1, %c1) {
    memref.atomic_rmw addi %one, %total[] : (i32, memref<i32>) -> i32
  }
  %count = memref.load %total[] : memref<i32>
  vector.print %count : i32
  return
}

// From 0 to -1 there is no iteration. A size is never negative, so its loop needs no such care.
// CHECK-NEXT: 32100
// TASKS-LABEL: func.func @from_zero(
// TASKS: arith.maxsi %arg1, %c0
// TASKS-NOT: arith.maxsi %dim, %c0
// TASKS: return
func.func @from_zero(%total: memref<i32>, %to: index, %empty: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%to) step (%c1) {
    memref.atomic_rmw addi %one, %total[] : (i32, memref<i32>) -> i32
  }
  %size = memref.dim %empty, %c0 : memref<?xi32>
  scf.parallel (%i) = (%c0) to (%size) step (%c1) {
    memref.store %one, %empty[%i] : memref<?xi32>
  }
  %count = memref.load %total[] : memref<i32>
  vector.print %count : i32
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 107 : index
  %zero = arith.constant 0 : i32
  %total = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  call @count(%total, %c0, %rows) : (memref<i32>, index, index) -> ()
  call @count(%total, %c1, %c0) : (memref<i32>, index, index) -> ()
  %before = arith.constant -1 : index
  %empty = memref.alloca(%c0) : memref<?xi32>
  call @from_zero(%total, %before, %empty) : (memref<i32>, index, memref<?xi32>) -> ()
  return
}

// TASKS: func.func private @async_dispatch_fn(
// TASKS: async.execute
// TASKS: func.func private @parallel_compute_fn_with_aligned_loops(
