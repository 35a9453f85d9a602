// RUN: pyopt %s --canonicalize | filecheck %s

// CHECK-LABEL: @constant_size_keeps_memory_space
// CHECK: bufferization.alloc_tensor(%arg0) {memory_space = 2 : i64} : tensor<3x?xf32>
// CHECK: return %{{.*}}, %arg0
func.func @constant_size_keeps_memory_space(%n: index) -> (tensor<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = bufferization.alloc_tensor(%c3, %n) {memory_space = 2} : tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, index
}

// CHECK-LABEL: @round_trips
// CHECK: %[[CAST:.*]] = memref.cast %arg0
// CHECK: %[[COPY:.*]] = memref.alloc(%{{.*}}) : memref<?xf32>
// CHECK-NEXT: memref.copy %arg1, %[[COPY]]
// CHECK-NEXT: return %arg0, %[[CAST]], %[[COPY]]
func.func @round_trips(%a: memref<?xf32>, %b: memref<?xf32, strided<[?]>>)
    -> (memref<?xf32>, memref<?xf32, strided<[?]>>, memref<?xf32>) {
  %0 = bufferization.to_tensor %a : memref<?xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  %2 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32, strided<[?]>>
  %3 = bufferization.to_tensor %b : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %4 = bufferization.to_buffer %3 : tensor<?xf32> to memref<?xf32>
  return %1, %2, %4 : memref<?xf32>, memref<?xf32, strided<[?]>>, memref<?xf32>
}

// CHECK-LABEL: @reads_reach_the_tensor
// CHECK-NEXT: tensor.extract %arg0[%arg1]
// CHECK-NEXT: tensor.dim %arg2, %arg1
// CHECK-NEXT: return
func.func @reads_reach_the_tensor(%t: tensor<4xf32>, %i: index, %u: tensor<?xf32>) -> (f32, index) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  %2 = memref.load %1[%i] : memref<?xf32>
  %3 = bufferization.to_buffer %u : tensor<?xf32> to memref<?xf32>
  %4 = memref.dim %3, %i : memref<?xf32>
  return %2, %4 : f32, index
}

// CHECK-LABEL: @load_sees_store
// CHECK: memref.store
// CHECK-NEXT: memref.load
// CHECK-NEXT: bufferization.to_tensor
func.func @load_sees_store(%t: tensor<4xf32>, %i: index, %x: f32) -> (f32, tensor<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %0[%i] : memref<4xf32>
  %1 = memref.load %0[%i] : memref<4xf32>
  %2 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  return %1, %2 : f32, tensor<4xf32>
}

// CHECK-LABEL: @clone_takes_over
// CHECK-NEXT: return %arg0
func.func @clone_takes_over(%a: memref<4xf32>) -> memref<4xf32> {
  %0 = bufferization.clone %a : memref<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return %0 : memref<4xf32>
}

// CHECK-LABEL: @clone_outlives_possible_alias
// CHECK-NEXT: bufferization.clone
func.func @clone_outlives_possible_alias(%a: memref<f32>, %b: memref<f32>) -> f32 {
  %0 = bufferization.clone %a : memref<f32> to memref<f32>
  memref.dealloc %b : memref<f32>
  %1 = memref.load %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  return %1 : f32
}

// CHECK-LABEL: @dealloc_operands
// CHECK-NEXT: %[[EITHER:.*]] = arith.ori %arg2, %arg3
// CHECK-NEXT: %[[OWNS:.*]] = bufferization.dealloc (%arg0 : memref<f32>) if (%[[EITHER]]) retain (%arg1 : memref<f32>)
// CHECK-NEXT: return %[[OWNS]], %[[OWNS]]
func.func @dealloc_operands(%a: memref<f32>, %b: memref<f32>, %p: i1, %q: i1) -> (i1, i1) {
  %false = arith.constant false
  %0:2 = bufferization.dealloc (%a, %b, %a : memref<f32>, memref<f32>, memref<f32>) if (%p, %false, %q)
      retain (%b, %b : memref<f32>, memref<f32>)
  return %0#0, %0#1 : i1, i1
}

// CHECK-LABEL: @unused_allocation
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %false
func.func @unused_allocation(%a: memref<f32>, %p: i1) -> i1 {
  %0 = memref.alloc() : memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<4xf32> -> memref<f32>, index, index, index
  %1 = bufferization.dealloc (%base : memref<f32>) if (%p) retain (%a : memref<f32>)
  return %1 : i1
}
