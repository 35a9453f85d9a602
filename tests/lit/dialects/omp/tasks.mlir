// RUN: pyopt %s | pyopt | FileCheck %s

omp.private {type = private} @own : i32
omp.declare_reduction @sum : i32 init {
^bb0(%mold: i32):
  omp.yield(%mold : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}

func.func @tasks(%p: !llvm.ptr, %q: memref<i32>, %n: i32, %c: i1) {
  omp.taskgroup allocate(%n : i32 -> %p : !llvm.ptr) task_reduction(byref @sum %p -> %total : !llvm.ptr) {
    // CHECK: omp.task depend(taskdependin -> %arg0 : !llvm.ptr, taskdependmutexinoutset -> %arg1 : memref<i32>) final(%arg3) if(%arg3) mergeable priority(%arg2 : i32) untied detach(%arg0 : !llvm.ptr) in_reduction(@sum %arg4 -> %arg5 : !llvm.ptr) private(@own %arg1 -> %arg6 : memref<i32>) {
    omp.task untied mergeable priority(%n : i32) if(%c) final(%c) detach(%p : !llvm.ptr)
        depend(taskdependin -> %p : !llvm.ptr, taskdependmutexinoutset -> %q : memref<i32>)
        in_reduction(@sum %total -> %part : !llvm.ptr) private(@own %q -> %mine : memref<i32>) {
      omp.taskyield
      omp.cancel cancellation_construct_type(taskgroup) if(%c)
      omp.terminator
    }
    // CHECK: omp.taskwait depend(taskdependout -> %arg0 : !llvm.ptr) nowait
    omp.taskwait nowait depend(taskdependout -> %p : !llvm.ptr)
    // CHECK: omp.taskloop num_tasks(strict, %arg2: i32) reduction(
    omp.taskloop num_tasks(strict, %n : i32) reduction(@sum %p -> %r : !llvm.ptr) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    // CHECK: omp.taskloop grainsize(%arg2: i32) nogroup {
    omp.taskloop nogroup grainsize(%n : i32) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

func.func @sharing(%p: !llvm.ptr, %n: i32, %size: i64) {
  omp.sections nowait private(@own %p -> %mine : !llvm.ptr) reduction(@sum %p -> %part : !llvm.ptr) {
    // CHECK: omp.section {
    // CHECK-NEXT: ^bb0(
    omp.section {
    ^bb0(%a: !llvm.ptr, %b: !llvm.ptr):
      omp.cancellation_point cancellation_construct_type(sections)
      omp.terminator
    }
    omp.terminator
  }
  // CHECK: omp.loop bind(thread) order(concurrent) private(
  omp.loop order(concurrent) bind(thread) private(@own %p -> %mine : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.wsloop ordered(1) reduction(mod: inscan, @sum %p -> %part : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      // CHECK: omp.ordered depend_type(dependsink) depend_vec(%arg2 : i64)
      omp.ordered depend_type(dependsink) depend_vec(%size : i64) {doacross_num_loops = 1 : i64}
      omp.scan inclusive(%part : !llvm.ptr)
      omp.yield
    }
  }
  omp.workshare nowait {
    omp.workshare.loop_wrapper {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  omp.teams {
    omp.workdistribute {
      omp.terminator
    }
    omp.terminator
  }
  %mine = omp.threadprivate %p : !llvm.ptr -> !llvm.ptr
  // CHECK: omp.allocate_dir(%arg0 : !llvm.ptr) align(16) allocator(%arg2)
  omp.allocate_dir (%p : !llvm.ptr) allocator(%size) align(16)
  return
}
