// RUN: pyopt %s --async-runtime-policy-based-ref-counting | pyopt | FileCheck %s --check-prefix=POLICY
// RUN: pyopt %s --async-runtime-ref-counting-opt | FileCheck %s --check-prefix=OPT
// RUN: pyopt %s --lower-async | FileCheck %s --check-prefix=LOWER

// POLICY-LABEL: @consumed
// POLICY: async.runtime.load
// POLICY-NEXT: async.runtime.drop_ref %arg0
// LOWER: call @mlirAsyncRuntimGetNumWorkerThreads()
func.func @consumed(%value: !async.value<f32>) -> (f32, index) {
  %loaded = async.runtime.load %value : !async.value<f32>
  %workers = async.runtime.num_worker_threads : index
  return %loaded, %workers : f32, index
}

// OPT-LABEL: @cancelled
// OPT-NEXT: async.runtime.await
// OPT-NEXT: return
func.func @cancelled(%token: !async.token) {
  async.runtime.add_ref %token {count = 1 : i64} : !async.token
  async.runtime.await %token : !async.token
  async.runtime.drop_ref %token {count = 1 : i64} : !async.token
  return
}

// OPT-LABEL: @needed
// OPT-NEXT: async.runtime.add_ref
func.func @needed(%token: !async.token) {
  async.runtime.add_ref %token {count = 1 : i64} : !async.token
  call @cancelled(%token) : (!async.token) -> ()
  async.runtime.await %token : !async.token
  async.runtime.drop_ref %token {count = 1 : i64} : !async.token
  return
}
