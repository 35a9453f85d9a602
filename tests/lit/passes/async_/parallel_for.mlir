// RUN: pyopt %s --async-parallel-for | FileCheck %s --check-prefix=TASKS
// RUN: pyopt %s --async-parallel-for --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s
// RUN: pyopt %s --async-parallel-for="async-dispatch=false num-workers=-1 min-task-size=7" --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

// TASKS: func.func private @parallel_compute_fn_with_aligned_loops(
// TASKS: func.func private @async_dispatch_fn(
// TASKS: async.execute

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

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 107 : index
  %zero = arith.constant 0 : i32
  %total = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  call @count(%total, %c0, %rows) : (memref<i32>, index, index) -> ()
  call @count(%total, %c1, %c0) : (memref<i32>, index, index) -> ()
  return
}
