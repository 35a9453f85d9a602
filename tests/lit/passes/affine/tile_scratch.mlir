// RUN: pyopt %s --affine-loop-tile=tile-size=4 | FileCheck %s

// CHECK-LABEL: @written_then_read
// CHECK:       affine.for %{{.*}} = 0 to 8 step 4
func.func @written_then_read(%a: memref<8x8xf32>) {
  %row = memref.alloc() : memref<2xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.for %k = 0 to 2 {
        affine.store %x, %row[%k] : memref<2xf32>
      }
      %y = affine.load %row[1] : memref<2xf32>
      affine.store %y, %a[%i, %j] : memref<8x8xf32>
    }
  }
  memref.dealloc %row : memref<2xf32>
  return
}

// CHECK-LABEL: @written_only_sometimes
// CHECK-NOT:   step 4
func.func @written_only_sometimes(%a: memref<8x8xf32>) {
  %cell = memref.alloc() : memref<f32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.if affine_set<(d0) : (d0 == 0)>(%j) {
        affine.store %x, %cell[] : memref<f32>
      }
      %y = affine.load %cell[] : memref<f32>
      affine.store %y, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// CHECK-LABEL: @read_afterwards
// CHECK-NOT:   step 4
func.func @read_afterwards(%a: memref<8x8xf32>) -> f32 {
  %sums = memref.alloc() : memref<15xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.store %x, %sums[%i + %j] : memref<15xf32>
    }
  }
  %last = affine.load %sums[6] : memref<15xf32>
  return %last : f32
}

// Every run fills the argument, and the last of them stays the last.
// CHECK-LABEL: @scratch_argument
// CHECK:       affine.for %{{.*}} = 0 to 8 step 4
func.func @scratch_argument(%a: memref<8x8xf32>, %cell: memref<f32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.store %x, %cell[] : memref<f32>
      %y = affine.load %cell[] : memref<f32>
      affine.store %y, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// The last store is at (3, 0), but in tiles it would be at (0, 7).
// CHECK-LABEL: @another_store_ends_last
// CHECK-NOT:   step 4
func.func @another_store_ends_last(%a: memref<8x8xf32>, %cell: memref<f32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.if affine_set<(d0, d1) : (7 - d0 * 2 - d1 >= 0)>(%i, %j) {
        affine.store %x, %cell[] : memref<f32>
      }
    }
  }
  return
}

// CHECK-LABEL: @read_through_a_view
// CHECK-NOT:   step 4
func.func @read_through_a_view(%a: memref<8x8xf32>, %cell: memref<1xf32>) {
  %view = memref.cast %cell : memref<1xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      %before = affine.load %view[0] : memref<?xf32>
      affine.store %x, %cell[0] : memref<1xf32>
      affine.store %before, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// CHECK-LABEL: @idle_reads
// CHECK:       affine.for %{{.*}} = 0 to 7 step 4
func.func @idle_reads(%a: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 7 {
    affine.for %j = 1 to 8 {
      %unused = affine.load %a[%i + 1, %j - 1] : memref<8x8xf32>
      affine.prefetch %a[%i + 1, %j], write, locality<3>, data : memref<8x8xf32>
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
