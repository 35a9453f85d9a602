// RUN: pyopt %s --affine-loop-fusion=maximal | FileCheck %s

// The allocation goes with the nest that is fused.
// CHECK-LABEL: @allocation_in_the_source
// CHECK: affine.for
// CHECK-NEXT: memref.alloca
// CHECK-NOT: affine.for
func.func @allocation_in_the_source(%x: f32, %out: memref<8xf32>) {
  %between = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %cell = memref.alloca() : memref<f32>
    affine.store %x, %cell[] : memref<f32>
    %y = affine.load %cell[] : memref<f32>
    affine.store %y, %between[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %between[%i] : memref<8xf32>
    affine.store %y, %out[%i] : memref<8xf32>
  }
  return
}

// Both nests store to %marks, the second outside its inner loop, so the slice stays outside too.
// CHECK-LABEL: @shallow_access
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: affine.store %arg0, %arg2
// CHECK: affine.store %arg1, %arg2
// CHECK-NEXT: affine.for
// CHECK-NOT: affine.for
func.func @shallow_access(%x: f32, %y: f32, %marks: memref<8xf32>, %out: memref<8x8xf32>) {
  %between = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %marks[%i] : memref<8xf32>
    affine.store %x, %between[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    affine.store %y, %marks[%i] : memref<8xf32>
    affine.for %j = 0 to 8 {
      %z = affine.load %between[%i] : memref<8xf32>
      affine.store %z, %out[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// The element gives the tile, so that both loops of the producer go.
// CHECK-LABEL: @tiled_producer
// CHECK-NEXT: memref.alloc() : memref<1xf32>
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8
// CHECK-NOT: affine.for
func.func @tiled_producer(%x: f32, %out: memref<8xf32>) {
  %between = memref.alloc() : memref<8xf32>
  affine.for %tile = 0 to 4 {
    affine.for %i = affine_map<(d0) -> (d0 * 2)>(%tile) to affine_map<(d0) -> (d0 * 2 + 2)>(%tile) {
      affine.store %x, %between[%i] : memref<8xf32>
    }
  }
  affine.for %i = 0 to 8 {
    %0 = affine.load %between[%i] : memref<8xf32>
    affine.store %0, %out[%i] : memref<8xf32>
  }
  return
}
