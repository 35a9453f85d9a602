// RUN: pyopt %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t
// RUN: not pyopt %s --mlir-version=22 2>&1 | FileCheck %s --check-prefix=STRICT

// WARNING: warning: typed pointers were removed
// WARNING-NOT: warning:
// STRICT: error: expected integer value

// CHECK-LABEL: @typed(%arg0: !llvm.ptr, %arg1: !llvm.ptr<3>, %arg2: i64)
// CHECK-NEXT: llvm.alloca %arg2 x f32 : (i64) -> !llvm.ptr
// CHECK-NEXT: llvm.getelementptr %arg0[%arg2, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>
// CHECK-NEXT: llvm.load %{{.*}} : !llvm.ptr -> f32
// CHECK-NEXT: llvm.store %{{.*}}, %arg1 : f32, !llvm.ptr<3>
llvm.func @typed(%p: !llvm.ptr<struct<(i8, f32)>>, %q: !llvm.ptr<f32, 3>, %i: i64) {
  %slot = llvm.alloca %i x f32 : (i64) -> !llvm.ptr<f32>
  %field = llvm.getelementptr %p[%i, 1] : (!llvm.ptr<struct<(i8, f32)>>, i64) -> !llvm.ptr<f32>
  %value = llvm.load %field : !llvm.ptr<f32>
  llvm.store %value, %q : !llvm.ptr<f32, 3>
  llvm.return
}
