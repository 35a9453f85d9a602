// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --convert-openmp-to-llvm --mlir-print-op-generic | not pytranslate --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=REFUSED

// REFUSED: op cannot be translated: offloading is not supported

// CHECK: omp.flags = #omp.flags<debug_kind = 2, no_gpu_lib = true>, omp.requires = #omp<clause_requires reverse_offload|unified_address>
module attributes {
  omp.flags = #omp.flags<no_gpu_lib = true, debug_kind = 2, openmp_device_version = 50>,
  omp.requires = #omp<clause_requires unified_address|reverse_offload>,
  omp.version = #omp.version<version = 51>
} {
  omp.private {type = private} @own : i32

  omp.declare_mapper @whole : i32 {
  ^bb0(%p: !llvm.ptr):
    %map = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(tofrom) capture(ByRef) -> !llvm.ptr
    omp.declare_mapper.info map_entries(%map : !llvm.ptr)
  }

  func.func @offload(%p: !llvm.ptr, %i: index, %n: i64, %device: i32, %c: i1) attributes {
    omp.declare_target = #omp.declaretarget<device_type = (host), capture_clause = (to), automap = false>
  } {
    %bounds = omp.map.bounds extent(%n : i64) lower_bound(%n : i64) {stride_in_bytes = true}
    // CHECK: map_clauses(always, implicit, ompx_hold, close, present, to, return_param, private, literal, attach, ref_ptr) capture(ByRef) var_ptr_ptr(%arg0 : !llvm.ptr) mapper(@whole) bounds(%0)
    %in = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to, close, always, implicit, present, ompx_hold, attach, ref_ptr, private, literal, return_param) capture(ByRef)
      bounds(%bounds) mapper(@whole) var_ptr_ptr(%p : !llvm.ptr) -> !llvm.ptr {name = "in"}
    // CHECK: members(%1, %1 : [0], [1, 2] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr {partial_map = true}
    %out = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(from) capture(ByCopy)
      members(%in, %in : [0], [1, 2] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr {partial_map = true}
    // CHECK: map_clauses(tofrom) capture(This)
    %both = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(from, to) capture(This) -> !llvm.ptr
    %room = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(storage) capture(VLAType) -> !llvm.ptr
    omp.target_enter_data nowait map_entries(%in : !llvm.ptr) device(%device : i32)
    omp.target_data if(%c) map_entries(%both : !llvm.ptr) use_device_addr(%in -> %a : !llvm.ptr) use_device_ptr(%out -> %b : !llvm.ptr) {
      omp.terminator
    }
    // CHECK: map_entries(%3 -> %arg6 : !llvm.ptr) private(@own %arg0 -> %arg7 [map_idx=0], @own %arg0 -> %arg8 : !llvm.ptr, !llvm.ptr) {
    omp.target thread_limit(%device : i32) is_device_ptr(%room : !llvm.ptr) has_device_addr(%in -> %a : !llvm.ptr)
        map_entries(%both -> %b : !llvm.ptr) private(@own %p -> %d [map_idx=0], @own %p -> %e : !llvm.ptr, !llvm.ptr) {
      omp.terminator
    }
    omp.target_update map_entries(%out : !llvm.ptr) depend(taskdependin -> %p : !llvm.ptr)
    omp.target_exit_data map_entries(%out : !llvm.ptr)
    // CHECK: omp.target_allocmem %arg3 : i32, vector<4xf32>(%arg2 : i64), %arg1, %arg1
    %heap = omp.target_allocmem %device : i32, vector<4xf32>(%n : i64), %i, %i {uniq_name = "x"}
    omp.target_freemem %device, %heap : i32, i64
    omp.atomic.update %p : !llvm.ptr {
    ^bb0(%x: i32):
      omp.yield(%x : i32)
    } {atomic_control = #omp.atomic_control<remote_memory = true>}
    return
  }
}
