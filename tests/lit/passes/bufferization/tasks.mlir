// RUN: pyopt %s --buffer-loop-hoisting --promote-buffers-to-stack --optimize-allocation-liveness | FileCheck %s

// Each task needs a buffer of its own, after its iteration and its function have ended.
// CHECK-LABEL: @outliving
// CHECK: scf.for
// CHECK-NEXT: memref.alloc()
func.func @outliving(%x: i32, %lower: index, %upper: index, %all: !async.group) {
  scf.for %i = %lower to %upper step %upper {
    %m = memref.alloc() : memref<i32>
    %token = async.execute {
      memref.store %x, %m[] : memref<i32>
      async.yield
    }
    %rank = async.add_to_group %token, %all : !async.token
  }
  return
}

// CHECK-LABEL: @awaited
// CHECK: memref.alloca()
// CHECK: async.await
// CHECK-NEXT: memref.dealloc
func.func @awaited(%x: i32) {
  %small = memref.alloc() : memref<i32>
  %freed = memref.alloc() : memref<i32>
  %token = async.execute {
    memref.copy %small, %freed : memref<i32> to memref<i32>
    async.yield
  }
  async.await %token : !async.token
  memref.dealloc %freed : memref<i32>
  return
}
