// RUN: pyopt %s | filecheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | filecheck %s

func.func @all(%t: tensor<?xf32> {bufferization.writable = false}, %n: index, %c: i1) {
  // CHECK: %0 = bufferization.alloc_tensor(%arg1) size_hint=%arg1 {memory_space = 2 : i64} : tensor<?xf32>
  %0 = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 2} : tensor<?xf32>
  // CHECK: %1 = bufferization.alloc_tensor() copy(%arg0) : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  // CHECK: bufferization.dealloc_tensor %1 : tensor<?xf32>
  bufferization.dealloc_tensor %1 : tensor<?xf32>
  // CHECK: %2 = bufferization.to_buffer %arg0 read_only : tensor<?xf32> to memref<?xf32>
  %2 = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  // CHECK: %3 = bufferization.clone %2 {bufferization.manual_deallocation} : memref<?xf32> to memref<?xf32>
  %3 = bufferization.clone %2 {bufferization.manual_deallocation} : memref<?xf32> to memref<?xf32>
  // CHECK: %4 = bufferization.to_tensor %3 restrict writable : memref<?xf32> to tensor<?xf32>
  %4 = bufferization.to_tensor %3 restrict writable : memref<?xf32> to tensor<?xf32>
  // CHECK: bufferization.materialize_in_destination %arg0 in restrict writable %3 : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.materialize_in_destination %t in restrict writable %3 : (tensor<?xf32>, memref<?xf32>) -> ()
  // CHECK: %5 = bufferization.dealloc (%3 : memref<?xf32>) if (%arg2) retain (%2 : memref<?xf32>){{$}}
  %5 = bufferization.dealloc (%3 : memref<?xf32>) if (%c) retain (%2 : memref<?xf32>)
  // CHECK: %6 = bufferization.dealloc retain (%2 : memref<?xf32>){{$}}
  %6 = bufferization.dealloc retain (%2 : memref<?xf32>)
  // CHECK: bufferization.dealloc{{$}}
  bufferization.dealloc
  return
}
