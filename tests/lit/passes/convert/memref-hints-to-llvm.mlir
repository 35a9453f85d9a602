// RUN: pyopt %s --finalize-memref-to-llvm --convert-func-to-llvm=use-bare-ptr-memref-call-conv --reconcile-unrealized-casts --canonicalize | FileCheck %s

// CHECK-LABEL: @prefetch(
// CHECK-NEXT: %0 = llvm.getelementptr %arg0[%arg1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
// CHECK-NEXT: "llvm.intr.prefetch"(%0) <{cache = 1 : i32, hint = 2 : i32, rw = 1 : i32}> : (!llvm.ptr) -> ()
// CHECK-NEXT: llvm.return
func.func @prefetch(%m: memref<8xf32>, %i: index) {
  memref.prefetch %m[%i], write, locality<2>, data : memref<8xf32>
  return
}

// CHECK-LABEL: @atomic(
// CHECK-NEXT: %0 = llvm.getelementptr %arg0[%arg1] : (!llvm.ptr, i64) -> !llvm.ptr, i32
// CHECK-NEXT: %1 = llvm.atomicrmw umax %0, %arg2 acq_rel : !llvm.ptr, i32
// CHECK-NEXT: llvm.return %1 : i32
func.func @atomic(%m: memref<8xi32>, %i: index, %x: i32) -> i32 {
  %0 = memref.atomic_rmw maxu %x, %m[%i] : (i32, memref<8xi32>) -> i32
  return %0 : i32
}

// CHECK-LABEL: @promises(
// CHECK-NEXT: %0 = llvm.mlir.constant(32 : index) : i64
// CHECK-NEXT: %1 = llvm.mlir.constant(true) : i1
// CHECK-NEXT: llvm.intr.assume %1 ["separate_storage"(%arg0, %arg1 : !llvm.ptr, !llvm.ptr)] : i1
// CHECK-NEXT: llvm.intr.assume %1 ["align"(%arg1, %0 : !llvm.ptr, i64)] : i1
// CHECK-NEXT: %2 = llvm.load %arg1 : !llvm.ptr -> f32
// CHECK-NEXT: llvm.return %2 : f32
func.func @promises(%a: memref<f32>, %b: memref<f32>) -> f32 {
  %0:2 = memref.distinct_objects %a, %b : memref<f32>, memref<f32>
  %1 = memref.assume_alignment %0#1, 32 : memref<f32>
  %2 = memref.load %1[] : memref<f32>
  return %2 : f32
}

// CHECK-LABEL: @other_space(
// CHECK-NEXT: %0 = llvm.addrspacecast %arg0 : !llvm.ptr to !llvm.ptr<3>
// CHECK-NEXT: %1 = llvm.load %0 : !llvm.ptr<3> -> f32
// CHECK-NEXT: llvm.return %1 : f32
func.func @other_space(%m: memref<f32>) -> f32 {
  %0 = memref.memory_space_cast %m : memref<f32> to memref<f32, 3>
  %1 = memref.load %0[] : memref<f32, 3>
  return %1 : f32
}

// CHECK-LABEL: @transposed_view(
// CHECK-NEXT: %0 = llvm.mlir.constant(3 : index) : i64
// CHECK-NEXT: %1 = llvm.getelementptr %arg0[%arg1] : (!llvm.ptr, i64) -> !llvm.ptr, i8
// CHECK-NEXT: %2 = llvm.mul %arg3, %0 overflow<nsw, nuw> : i64
// CHECK-NEXT: %3 = llvm.add %arg2, %2 overflow<nsw, nuw> : i64
// CHECK-NEXT: %4 = llvm.getelementptr inbounds|nuw %1[%3] : (!llvm.ptr, i64) -> !llvm.ptr, f32
// CHECK-NEXT: %5 = llvm.load %4 : !llvm.ptr -> f32
// CHECK-NEXT: llvm.return %5 : f32
func.func @transposed_view(%bytes: memref<64xi8>, %shift: index, %i: index, %j: index) -> f32 {
  %0 = memref.view %bytes[%shift][] : memref<64xi8> to memref<2x3xf32>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %2 = memref.load %1[%i, %j] : memref<3x2xf32, strided<[1, 3]>>
  return %2 : f32
}
