// RUN: pyopt %s | pyopt --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s
// RUN: pyopt %s --lower-to-llvm | pytranslate --mlir-to-llvmir | FileCheck %s --check-prefix=IR

// IR-DAG: declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
// IR-DAG: define internal void @main..omp_par(

llvm.func @omp_get_thread_num() -> i32
omp.critical.declare @lock hint(uncontended, speculative)
omp.declare_reduction @sum : i32 init {
^bb0(%mold: i32):
  %zero = arith.constant 0 : i32
  omp.yield(%zero : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  %sum = arith.addi %a, %b : i32
  omp.yield(%sum : i32)
}
omp.private {type = firstprivate} @copied : i32 copy {
^bb0(%original: !llvm.ptr, %own: !llvm.ptr):
  %value = llvm.load %original : !llvm.ptr -> i32
  llvm.store %value, %own : i32, !llvm.ptr
  omp.yield(%own : !llvm.ptr)
}
omp.declare_reduction @sum_in_place : !llvm.ptr alloc {
  %one = arith.constant 1 : i64
  %part = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  omp.yield(%part : !llvm.ptr)
} init {
^bb0(%mold: !llvm.ptr, %part: !llvm.ptr):
  %zero = arith.constant 0 : i32
  llvm.store %zero, %part : i32, !llvm.ptr
  omp.yield(%part : !llvm.ptr)
} combiner {
^bb0(%total: !llvm.ptr, %part: !llvm.ptr):
  %amount = llvm.load %part : !llvm.ptr -> i32
  func.call @add(%total, %amount) : (!llvm.ptr, i32) -> ()
  omp.yield(%total : !llvm.ptr)
}

llvm.func @assign(%to: !llvm.ptr, %from: !llvm.ptr) {
  %value = llvm.load %from : !llvm.ptr -> i32
  llvm.store %value, %to : i32, !llvm.ptr
  llvm.return
}

func.func @add(%total: !llvm.ptr, %amount: i32) {
  %old = llvm.load %total : !llvm.ptr -> i32
  %new = arith.addi %old, %amount : i32
  llvm.store %new, %total : i32, !llvm.ptr
  return
}

func.func @print_and_clear(%total: !llvm.ptr) {
  %value = llvm.load %total : !llvm.ptr -> i32
  vector.print %value : i32
  %zero = arith.constant 0 : i32
  llvm.store %zero, %total : i32, !llvm.ptr
  return
}

func.func @main() {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %3 = arith.constant 3 : i32
  %5 = arith.constant 5 : i32
  %100 = arith.constant 100 : i32
  %down = arith.constant -7 : i32
  %false = arith.constant false
  %x = llvm.alloca %1 x i32 : (i32) -> !llvm.ptr
  %y = llvm.alloca %1 x i32 : (i32) -> !llvm.ptr
  llvm.store %0, %x : i32, !llvm.ptr

  // 5050, then 100 + 93 + ... + 2, then nothing, then 3 * 10 for the collapsed nest.
  // CHECK: 5845
  omp.parallel num_threads(%3 : i32) proc_bind(close) reduction(@sum %x -> %part : !llvm.ptr) {
    omp.wsloop nowait schedule(dynamic = %3 : i32, monotonic) {
      omp.loop_nest (%i) : i32 = (%1) to (%100) inclusive step (%1) {
        func.call @add(%part, %i) : (!llvm.ptr, i32) -> ()
        omp.yield
      }
    }
    omp.wsloop nowait schedule(guided) {
      omp.loop_nest (%i) : i32 = (%100) to (%0) step (%down) {
        func.call @add(%part, %i) : (!llvm.ptr, i32) -> ()
        omp.yield
      }
    }
    omp.wsloop order(reproducible:concurrent) {
      omp.loop_nest (%i) : i32 = (%5) to (%3) step (%1) {
        func.call @add(%part, %i) : (!llvm.ptr, i32) -> ()
        omp.yield
      }
    }
    omp.wsloop schedule(static = %1 : i32) {
      omp.simd safelen(8) simdlen(4) {
        omp.loop_nest (%i, %j) : i32 = (%0, %0) to (%3, %5) step (%1, %1) collapse(2) {
          func.call @add(%part, %j) : (!llvm.ptr, i32) -> ()
          omp.yield
        }
      } {omp.composite}
    } {omp.composite}
    omp.terminator
  }
  call @print_and_clear(%x) : (!llvm.ptr) -> ()

  // CHECK-NEXT: 10
  // CHECK-NEXT: 103
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  // CHECK-NEXT: 2
  // CHECK-NEXT: 3
  // CHECK-NEXT: 4
  omp.parallel num_threads(%5 : i32) {
    %id = llvm.call @omp_get_thread_num() : () -> i32
    omp.critical(@lock) {
      func.call @add(%x, %id) : (!llvm.ptr, i32) -> ()
      omp.terminator
    }
    omp.flush
    omp.barrier
    omp.single {
      func.call @print_and_clear(%x) : (!llvm.ptr) -> ()
      omp.atomic.write %x = %100 memory_order(release) : !llvm.ptr, i32
      omp.terminator
    }
    omp.masked filter(%3 : i32) {
      omp.atomic.update %x : !llvm.ptr {
      ^bb0(%old: i32):
        %new = arith.addi %old, %id : i32
        omp.yield(%new : i32)
      }
      omp.terminator
    }
    omp.barrier
    omp.master {
      omp.atomic.read %y = %x hint(contended) : !llvm.ptr, !llvm.ptr, i32
      func.call @print_and_clear(%y) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop ordered(0) {
      omp.loop_nest (%i) : i32 = (%0) to (%5) step (%1) {
        omp.ordered.region {
          vector.print %i : i32
          omp.terminator
        }
        omp.yield
      }
    }
    omp.terminator
  }

  // One thread changes its own copy of 103.
  // CHECK-NEXT: 103
  // CHECK-NEXT: 5
  // CHECK-NEXT: 103
  omp.parallel if(%false) private(@copied %x -> %own : !llvm.ptr) {
    omp.atomic.capture {
      omp.atomic.read %y = %own : !llvm.ptr, !llvm.ptr, i32
      omp.atomic.write %own = %5 : !llvm.ptr, i32
    }
    func.call @print_and_clear(%y) : (!llvm.ptr) -> ()
    func.call @print_and_clear(%own) : (!llvm.ptr) -> ()
    omp.terminator
  }
  call @print_and_clear(%x) : (!llvm.ptr) -> ()

  // Each section runs once, and each of five threads adds the 5 that one of them has set.
  // CHECK-NEXT: 31
  omp.parallel num_threads(%5 : i32) reduction(byref @sum_in_place %x -> %part : !llvm.ptr) {
    omp.sections reduction(@sum %part -> %inner : !llvm.ptr) {
      omp.section {
      ^bb0(%own: !llvm.ptr):
        func.call @add(%own, %1) : (!llvm.ptr, i32) -> ()
        omp.terminator
      }
      omp.section {
      ^bb0(%own: !llvm.ptr):
        func.call @add(%own, %5) : (!llvm.ptr, i32) -> ()
        omp.terminator
      }
      omp.terminator
    }
    %own = llvm.alloca %1 x i32 : (i32) -> !llvm.ptr
    omp.single copyprivate(%own -> @assign : !llvm.ptr) {
      llvm.store %5, %own : i32, !llvm.ptr
      omp.terminator
    }
    %copy = llvm.load %own : !llvm.ptr -> i32
    func.call @add(%part, %copy) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  call @print_and_clear(%x) : (!llvm.ptr) -> ()

  // Three loops add 0 to 4, the last one twice. The final task adds to a copy.
  // CHECK-NEXT: 40
  omp.teams {
    omp.distribute {
      omp.loop_nest (%i) : i32 = (%0) to (%5) step (%1) {
        func.call @add(%x, %i) : (!llvm.ptr, i32) -> ()
        omp.yield
      }
    }
    omp.terminator
  }
  omp.taskgroup {
    omp.taskloop grainsize(%1 : i32) {
      omp.loop_nest (%i) : i32 = (%0) to (%5) step (%1) {
        omp.critical {
          func.call @add(%x, %i) : (!llvm.ptr, i32) -> ()
          omp.terminator
        }
        omp.yield
      }
    }
    omp.terminator
  }
  %loop = omp.new_cli
  omp.canonical_loop(%loop) %i : i32 in range(%5) {
    omp.task depend(taskdependinout -> %x : !llvm.ptr) {
      %twice = arith.addi %i, %i : i32
      func.call @add(%x, %twice) : (!llvm.ptr, i32) -> ()
      omp.terminator
    }
    omp.taskwait
    omp.terminator
  }
  omp.unroll_heuristic(%loop)
  omp.task private(@copied %x -> %own : !llvm.ptr) {
    func.call @add(%own, %5) : (!llvm.ptr, i32) -> ()
    omp.terminator
  }
  call @print_and_clear(%x) : (!llvm.ptr) -> ()
  return
}
