// RUN: pyopt %s | pyopt --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s
// RUN: pyopt %s --async-func-to-async-runtime --async-to-async-runtime --async-runtime-ref-counting --async-runtime-ref-counting-opt -o %t
// RUN: pyopt %t | pyopt | FileCheck %s --check-prefix=RUNTIME
// RUN: pyopt %t --convert-async-to-llvm --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

// RUNTIME-LABEL: func.func @twice(
// RUNTIME-SAME: passthrough = ["presplitcoroutine"]
// RUNTIME: async.runtime.await_and_resume %arg0
// RUNTIME: async.runtime.drop_ref %arg0
// RUNTIME: async.runtime.set_error
async.func @twice(%x: !async.value<i32>, %is_fine: i1) -> (!async.token, !async.value<i32>) {
  %value = async.await %x : !async.value<i32>
  cf.assert %is_fine, "not fine"
  %sum = arith.addi %value, %value : i32
  return %sum : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 200 : index
  %true = arith.constant true
  %false = arith.constant false
  %one = arith.constant 1 : i32
  %t, %first = async.execute -> !async.value<i32> {
    async.yield %one : i32
  }

  // A chain of tasks, carried by a loop.
  // CHECK: 402
  %group = async.create_group %n : !async.group
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %first) -> !async.value<i32> {
    %token, %next = async.execute [%t] (%so_far as %v: !async.value<i32>) -> !async.value<i32> {
      %more = arith.addi %v, %one : i32
      async.yield %more : i32
    }
    async.add_to_group %token, %group : !async.token
    scf.yield %next : !async.value<i32>
  }
  async.await_all %group
  %done, %doubled = async.call @twice(%last, %true) : (!async.value<i32>, i1) -> (!async.token, !async.value<i32>)
  %result = async.await %doubled : !async.value<i32>
  vector.print %result : i32

  // A failure passes through the tasks that depend on it.
  // CHECK-NEXT: 1
  %failed, %none = async.call @twice(%first, %false) : (!async.value<i32>, i1) -> (!async.token, !async.value<i32>)
  %after = async.execute [%failed, %done] {
    scf.if %true {
      async.await %none : !async.value<i32>
    }
    async.yield
  }
  async.runtime.await %after : !async.token
  %has_failed = async.runtime.is_error %after : !async.token
  vector.print %has_failed : i1
  return
}
