// RUN: pyopt %s --buffer-loop-hoisting --promote-buffers-to-stack | FileCheck %s
// RUN: pyopt %s --optimize-allocation-liveness | FileCheck %s --check-prefix=EARLY
// RUN: sed /^..memref.dealloc/d %s | pyopt --buffer-deallocation-pipeline | FileCheck %s --check-prefix=FREE

func.func @put(%cell: memref<f32>, %shelf: memref<memref<f32>>) {
  memref.store %cell, %shelf[] : memref<memref<f32>>
  return
}

// CHECK-LABEL: @outlive
// CHECK-NEXT:  affine.for
// CHECK-NEXT:    memref.alloc()
// CHECK-NEXT:    memref.alloc()
// FREE-LABEL:  @outlive
// FREE-NOT:    dealloc
func.func @outlive(%shelf: memref<memref<f32>>) {
  affine.for %i = 0 to 4 {
    %direct = memref.alloc() : memref<f32>
    %passed = memref.alloc() : memref<f32>
    memref.store %direct, %shelf[] : memref<memref<f32>>
    func.call @put(%passed, %shelf) : (memref<f32>, memref<memref<f32>>) -> ()
  }
  return
}

// CHECK-LABEL: @outlive_unseen
// CHECK-NEXT:  affine.for
// CHECK-NEXT:    memref.alloc()
// CHECK-NEXT:    memref.alloc()
func.func @outlive_unseen(%shelf: memref<memref<f32>>, %put: (memref<f32>, memref<memref<f32>>) -> ()) {
  affine.for %i = 0 to 4 {
    %passed = memref.alloc() : memref<f32>
    %yielded = memref.alloc() : memref<f32>
    func.call_indirect %put(%passed, %shelf) : (memref<f32>, memref<memref<f32>>) -> ()
    linalg.map outs(%shelf : memref<memref<f32>>) (%old: memref<f32>) {
      linalg.yield %yielded : memref<f32>
    }
  }
  return
}

// EARLY-LABEL: @read_back
// EARLY:       memref.load %{{.*}} : memref<f32>
// EARLY-NEXT:  memref.dealloc
// FREE-LABEL:  @read_back
// FREE:        memref.load %{{.*}} : memref<f32>
// FREE-NEXT:   memref.dealloc
func.func @read_back(%x: f32) -> f32 {
  %shelf = memref.alloca() : memref<memref<f32>>
  %cell = memref.alloc() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  memref.store %cell, %shelf[] : memref<memref<f32>>
  %same = memref.load %shelf[] : memref<memref<f32>>
  %y = memref.load %same[] : memref<f32>
  memref.dealloc %cell : memref<f32>
  return %y : f32
}

// CHECK-LABEL: @address
// CHECK-NEXT:  memref.alloc()
func.func @address() -> index {
  %cell = memref.alloc() : memref<f32>
  %address = memref.extract_aligned_pointer_as_index %cell : memref<f32> -> index
  return %address : index
}

// CHECK-LABEL: @wild_size
// CHECK-NEXT:  affine.for
// CHECK-NEXT:    memref.alloca
func.func @wild_size(%n: index, %size: index) {
  affine.for %i = 0 to %n {
    %row = memref.alloca(%size) : memref<?xf32>
  }
  return
}
