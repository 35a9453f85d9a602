// RUN: pyopt %s --affine-parallelize | FileCheck %s
// RUN: pyopt %s --affine-parallelize="max-nested=1 parallel-reductions" \
// RUN:   | FileCheck %s --check-prefix=OPTIONS

// CHECK-LABEL: @rows_in_order
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.parallel
func.func @rows_in_order(%a: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i - 1, %j] : memref<8x8xf32>
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// CHECK-LABEL: @even_from_odd
// CHECK-COUNT-2: affine.parallel
// OPTIONS-LABEL: @even_from_odd
// OPTIONS-NEXT: affine.parallel
// OPTIONS-NEXT: affine.for
func.func @even_from_odd(%a: memref<8x?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n step 2 {
      %x = affine.load %a[%i, %j + 3] : memref<8x?xf32>
      affine.store %x, %a[%i, %j] : memref<8x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @overlapping_vectors
// CHECK-NEXT: affine.for
// CHECK: affine.parallel
func.func @overlapping_vectors(%a: memref<64xf32>, %v: vector<4xf32>) {
  affine.for %i = 0 to 32 step 3 {
    affine.vector_store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  }
  affine.for %i = 0 to 32 step 4 {
    affine.vector_store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  }
  return
}

// CHECK-LABEL: @scratch_per_iteration
// CHECK-NEXT: affine.parallel
func.func @scratch_per_iteration(%x: f32) {
  affine.for %i = 0 to 8 {
    %scratch = memref.alloca() : memref<f32>
    affine.store %x, %scratch[] : memref<f32>
  }
  return
}

// Its caller shows that the arguments overlap.
// CHECK-LABEL: @shift
// CHECK-NEXT: affine.for
func.func @shift(%from: memref<9xf32>, %to: memref<9xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %from[%i] : memref<9xf32>
    affine.store %x, %to[%i + 1] : memref<9xf32>
  }
  return
}

func.func @in_place(%a: memref<9xf32>) {
  call @shift(%a, %a) : (memref<9xf32>, memref<9xf32>) -> ()
  return
}

// CHECK-LABEL: @sum
// CHECK-NEXT: affine.for
// OPTIONS-LABEL: @sum
// OPTIONS-NEXT: %[[SUM:.*]] = affine.parallel {{.*}} reduce ("addf")
// OPTIONS: arith.addf %arg1, %[[SUM]]
func.func @sum(%a: memref<8xf32>, %start: f32) -> f32 {
  %sum = affine.for %i = 0 to 8 iter_args(%s = %start) -> f32 {
    %x = affine.load %a[%i] : memref<8xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}

// CHECK-LABEL: @through_a_cast
// CHECK: affine.parallel
// CHECK: affine.for
func.func @through_a_cast(%a: memref<9xf32>) {
  %b = memref.cast %a : memref<9xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %0 = affine.load %a[%i] : memref<9xf32>
    affine.store %0, %b[%i] : memref<?xf32>
  }
  affine.for %i = 0 to 8 {
    %0 = affine.load %a[%i] : memref<9xf32>
    affine.store %0, %b[%i + 1] : memref<?xf32>
  }
  return
}

// Only a tensor that is newer than the allocation can be held in it.
// CHECK-LABEL: @buffers_of_tensors
// CHECK: affine.parallel
// CHECK: affine.for
func.func @buffers_of_tensors(%old: tensor<9xf32>) {
  %a = memref.alloc() : memref<9xf32>
  %b = bufferization.to_buffer %old : tensor<9xf32> to memref<9xf32>
  affine.for %i = 0 to 8 {
    %0 = affine.load %b[%i] : memref<9xf32>
    affine.store %0, %a[%i + 1] : memref<9xf32>
  }
  %new = bufferization.to_tensor %a : memref<9xf32> to tensor<9xf32>
  %c = bufferization.to_buffer %new : tensor<9xf32> to memref<9xf32>
  affine.for %i = 0 to 8 {
    %0 = affine.load %c[%i] : memref<9xf32>
    affine.store %0, %a[%i + 1] : memref<9xf32>
  }
  return
}
