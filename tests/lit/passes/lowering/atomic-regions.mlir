// RUN: pyopt %s --lower-to-llvm | FileCheck %s --check-prefix=FREE
// RUN: pyrun %s --entry-point-result=i32 | FileCheck %s

// FREE: llvm.call @free
// CHECK: {{^}}6
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %m = memref.alloc() : memref<i32>
  memref.store %three, %m[] : memref<i32>
  %old = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%x: i32):
    %twice = arith.addi %x, %x : i32
    memref.atomic_yield %twice : i32
  }
  %new = memref.load %m[] : memref<i32>
  return %new : i32
}
