// RUN: pyopt %s --gpu-async-region | FileCheck %s
// RUN: pyopt %s --gpu-async-region --gpu-to-llvm | FileCheck %s --check-prefix=LLVM

// CHECK-LABEL: @deferred
// CHECK: %[[FIRST:.*]], %[[TOKENS:.*]]:2 = async.execute
// CHECK: %[[SET:.*]] = gpu.memset async
// CHECK-NEXT: async.yield %[[SET]], %[[SET]]
// CHECK: async.execute [%[[FIRST]]] (%[[TOKENS]]#{{.}} as %[[IN:.*]]: !async.value<!gpu.async.token>)
// CHECK-NEXT: gpu.wait async [%[[IN]]]
// CHECK: %[[PASSED:.*]] = async.execute [%[[FIRST]]] (%[[TOKENS]]#{{.}} as %[[THROUGH:.*]]: !async
// CHECK-NEXT: async.yield %[[THROUGH]]
// CHECK-COUNT-2: gpu.wait [%{{.*}}]
// CHECK-NEXT: return
// LLVM: async.execute -> (!async.value<!llvm.ptr>, !async.value<!llvm.ptr>)
// LLVM-COUNT-2: @mgpuEventRecord
// LLVM-NEXT: @mgpuStreamDestroy
// LLVM-NEXT: async.yield
func.func @deferred(%m: memref<4xf32>, %x: f32) {
  %a = async.execute {
    gpu.memset %m, %x : memref<4xf32>, f32
    async.yield
  }
  %b = async.execute [%a] {
    gpu.memset %m, %x : memref<4xf32>, f32
    async.yield
  }
  %c = async.execute [%a] {
    async.yield
  }
  async.await %b : !async.token
  async.await %c : !async.token
  return
}

// Nothing waits for the task, and so could take over its wait.
// CHECK-LABEL: @unawaited
// CHECK: gpu.wait [%{{.*}}]
// CHECK-NEXT: async.yield
func.func @unawaited(%m: memref<4xf32>, %x: f32) {
  %a = async.execute {
    gpu.memset %m, %x : memref<4xf32>, f32
    async.yield
  }
  return
}
