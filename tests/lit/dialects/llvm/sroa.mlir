// RUN: pyopt %s --sroa | FileCheck %s

!pair = !llvm.struct<(i8, i32)>

// CHECK-LABEL: @nested
// CHECK-NEXT: llvm.mlir.constant
// CHECK-NEXT: %[[FIELD:.*]] = llvm.alloca %{{.*}} x i32 : (i32) -> !llvm.ptr<5>
// CHECK-NEXT: llvm.load %[[FIELD]]
llvm.func @nested() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %all = llvm.alloca %one x !llvm.array<3 x !pair> : (i32) -> !llvm.ptr<5>
  llvm.intr.lifetime.start %all : !llvm.ptr<5>
  %field = llvm.getelementptr %all[20] : (!llvm.ptr<5>) -> !llvm.ptr<5>, i8
  %result = llvm.load %field : !llvm.ptr<5> -> i32
  llvm.return %result : i32
}

// CHECK-LABEL: @fill_and_copy
// CHECK: %[[FIELD:.*]] = llvm.alloca %{{.*}} x i32
// CHECK-NEXT: %[[SOURCE:.*]] = llvm.getelementptr %arg1[0, 1]
// CHECK-NEXT: %[[FOUR:.*]] = llvm.mlir.constant(4 : i32)
// CHECK-NEXT: "llvm.intr.memcpy"(%[[FIELD]], %[[SOURCE]], %[[FOUR]])
// CHECK-NEXT: "llvm.intr.memset.inline"(%[[FIELD]], %arg0) <{isVolatile = false, len = 2 : i32}>
// CHECK-NEXT: llvm.load %[[FIELD]]
llvm.func @fill_and_copy(%byte: i8, %source: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(8 : i32) : i32
  %pair = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%pair, %source, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset.inline"(%pair, %byte) <{isVolatile = false, len = 6 : i32}> : (!llvm.ptr, i8) -> ()
  %field = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  %result = llvm.load %field : !llvm.ptr -> i32
  llvm.return %result : i32
}

// CHECK-LABEL: @kept
// CHECK-COUNT-3: llvm.alloca %{{.*}} x !llvm.struct
llvm.func @kept(%out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %spanned = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %padded = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %escaping = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %both = llvm.load %spanned : !llvm.ptr -> i64
  %padding = llvm.getelementptr %padded[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %byte = llvm.load %padding : !llvm.ptr -> i8
  %field = llvm.getelementptr %escaping[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %field, %out : !llvm.ptr, !llvm.ptr
  llvm.return
}

// Without the layout, byte 8 would be in the middle of the second field.
module attributes {llvm.data_layout = "e-i64:64"} {
  // CHECK-LABEL: @laid_out
  // CHECK: %[[FIELD:.*]] = llvm.alloca %{{.*}} x i64
  // CHECK-NEXT: llvm.load %[[FIELD]]
  llvm.func @laid_out() -> i64 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %all = llvm.alloca %one x !llvm.struct<(i8, i64)> : (i32) -> !llvm.ptr
    %field = llvm.getelementptr %all[8] : (!llvm.ptr) -> !llvm.ptr, i8
    %result = llvm.load %field : !llvm.ptr -> i64
    llvm.return %result : i64
  }
}
