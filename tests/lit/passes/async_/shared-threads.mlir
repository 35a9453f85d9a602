// RUN: pyopt %s --parallel-loops-to-threads="threads=2 min-work=1" --lower-to-llvm -o %t
// RUN: pyrun %t -e main --entry-point-result=void | FileCheck %s
// RUN: pytranslate %t --mlir-to-asm -O1 | FileCheck %s --check-prefix=ASM

// A loop runs inside a task and then outside, on the workers: the pool has no threads of its own.
// CHECK: 2000
// ASM-NOT: pyopt_pool.serve
// ASM: workers.help
// ASM-NOT: pyopt_pool.serve
func.func @count(%total: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 1000 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    memref.atomic_rmw addi %one, %total[] : (i32, memref<i32>) -> i32
  }
  return
}

func.func @main() {
  %zero = arith.constant 0 : i32
  %total = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  %done = async.execute {
    func.call @count(%total) : (memref<i32>) -> ()
    async.yield
  }
  async.await %done : !async.token
  call @count(%total) : (memref<i32>) -> ()
  %count = memref.load %total[] : memref<i32>
  vector.print %count : i32
  return
}
