// RUN: pyopt %s | pyopt | FileCheck %s

func.func @clauses(%p: !llvm.ptr, %n: i32, %c: i1) {
  // CHECK: omp.teams allocate(%arg1 : i32 -> %arg0 : !llvm.ptr) if(%arg2) num_teams( to %arg1 : i32) thread_limit(%arg1 : i32) {
  omp.teams thread_limit(%n : i32) num_teams(to %n : i32) if(%c) allocate(%n : i32 -> %p : !llvm.ptr) {
    // CHECK: omp.distribute dist_schedule_static dist_schedule_chunk_size(%arg1 : i32) {
    omp.distribute dist_schedule_static dist_schedule_chunk_size(%n : i32) {
      // CHECK: omp.loop_nest (%arg3) : i32 = (%arg1) to (%arg1) step (%arg1) tiles(4) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) tiles(4) {
        omp.yield
      }
    }
    omp.terminator
  }
  // CHECK: omp.simd aligned(%arg0 : !llvm.ptr -> 32 : i64) linear(%arg0 = %arg1 : !llvm.ptr) nontemporal(%arg0 : !llvm.ptr) {
  omp.simd nontemporal(%p : !llvm.ptr) aligned(%p : !llvm.ptr -> 32) linear(%p = %n : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {linear_var_types = [i32]}
  // CHECK: omp.wsloop schedule(runtime, none, simd) {
  omp.wsloop schedule(runtime, simd) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  // CHECK: omp.flush(%arg0 : !llvm.ptr)
  omp.flush(%p : !llvm.ptr)
  return
}

func.func @canonical(%n: i32) {
  %outer = omp.new_cli
  %inner = omp.new_cli
  %tiles = omp.new_cli
  %tile = omp.new_cli
  // CHECK: omp.canonical_loop(%canonloop) %iv : i32 in range(%arg0) {
  omp.canonical_loop(%outer) %i : i32 in range(%n) {
    // CHECK: omp.canonical_loop(%canonloop_d1) %iv_d1 : i32 in range(%arg0) {
    omp.canonical_loop(%inner) %j : i32 in range(%n) {
      omp.terminator
    }
    omp.terminator
  }
  // CHECK: omp.tile (%grid1, %intratile1) <- (%canonloop) sizes(%arg0 : i32)
  omp.tile(%tiles, %tile) <- (%outer) sizes(%n : i32)
  // CHECK: omp.unroll_heuristic(%intratile1)
  omp.unroll_heuristic(%tile)
  return
}
