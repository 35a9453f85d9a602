// RUN: pyopt %s --finalize-memref-to-llvm | filecheck %s --check-prefixes=CHECK,MALLOC
// RUN: pyopt %s --finalize-memref-to-llvm="use-aligned-alloc use-generic-functions" \
// RUN:   | filecheck %s --check-prefixes=CHECK,GENERIC

// CHECK: llvm.mlir.global private constant @answer(42 : i32)
memref.global "private" constant @answer : memref<i32> = dense<42>

// CHECK-LABEL: @heap
// MALLOC: llvm.call @malloc
// MALLOC: llvm.urem
// MALLOC: llvm.call @free
// GENERIC: llvm.call @_mlir_memref_to_llvm_aligned_alloc
// GENERIC: llvm.call @_mlir_memref_to_llvm_free
func.func @heap(%n: index) {
  %m = memref.alloc(%n) {alignment = 64} : memref<?xf32, 1>
  memref.dealloc %m : memref<?xf32, 1>
  return
}

// CHECK-LABEL: @addresses
// CHECK: llvm.mul {{.*}} overflow<nsw, nuw>
// CHECK: llvm.getelementptr inbounds|nuw
// CHECK-NOT: nuw
// CHECK: llvm.store
func.func @addresses(%m: memref<2x3xf32>, %back: memref<3xf32, strided<[-1], offset: 2>>, %i: index) {
  %x = memref.load %m[%i, %i] : memref<2x3xf32>
  memref.store %x, %back[%i] : memref<3xf32, strided<[-1], offset: 2>>
  return
}

// CHECK-LABEL: @copies
// CHECK: llvm.intr.memcpy
// CHECK: llvm.call @memrefCopy
func.func @copies(%a: memref<3xf32>, %b: memref<3xf32, strided<[1], offset: 4>>, %c: memref<3xf32, strided<[2]>>) {
  memref.copy %a, %b : memref<3xf32> to memref<3xf32, strided<[1], offset: 4>>
  memref.copy %a, %c : memref<3xf32> to memref<3xf32, strided<[2]>>
  return
}

// The size folds to a value that has itself been lowered.
// CHECK-LABEL: @forwarded
// CHECK: %[[RANK:.*]] = builtin.unrealized_conversion_cast %{{.*}} : i64 to index
// CHECK: return %[[RANK]]
func.func @forwarded(%any: memref<*xf32>) -> index {
  %zero = arith.constant 0 : index
  %rank = memref.rank %any : memref<*xf32>
  %m = memref.alloca(%rank) : memref<?xi8>
  %size = memref.dim %m, %zero : memref<?xi8>
  return %size : index
}
