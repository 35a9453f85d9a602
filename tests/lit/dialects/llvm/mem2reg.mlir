// RUN: pyopt %s --mem2reg | FileCheck %s

#file = #llvm.di_file<"a.c" in "/src">
#scope = #llvm.di_subprogram<scope = #file, name = "f", file = #file>
#variable = #llvm.di_local_variable<scope = #scope, name = "v">

// CHECK-LABEL: @markers_and_debug_info
// CHECK-NEXT: %[[UNDEF:.*]] = llvm.mlir.undef : i64
// CHECK-NEXT: llvm.mlir.constant
// CHECK-NEXT: llvm.cond_br %arg1, ^bb1, ^bb2(%[[UNDEF]] : i64)
// CHECK: llvm.intr.dbg.value #{{.*}} = %arg0
// CHECK: ^bb2(%[[MERGED:.*]]: i64):
// CHECK-NEXT: llvm.intr.dbg.value #{{.*}} = %[[MERGED]]
// CHECK-NEXT: llvm.return %[[MERGED]]
llvm.func @markers_and_debug_info(%x: i64, %c: i1) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %same = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.intr.lifetime.start %same : !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  llvm.cond_br %c, ^then, ^end
^then:
  llvm.store %x, %slot : i64, !llvm.ptr
  llvm.br ^end
^end:
  %result = llvm.load %slot : !llvm.ptr -> i64
  llvm.return %result : i64
}

// CHECK-LABEL: @partial
// CHECK: %[[NEW:.*]] = llvm.zext %arg1 : i8 to i64
// CHECK-NEXT: %[[MASK:.*]] = llvm.mlir.constant(-256 : i64)
// CHECK-NEXT: %[[OLD:.*]] = llvm.and %arg0, %[[MASK]]
// CHECK-NEXT: %[[BOTH:.*]] = llvm.or %[[OLD]], %[[NEW]]
// CHECK-NEXT: %[[LOW:.*]] = llvm.trunc %[[BOTH]] : i64 to i32
// CHECK-NEXT: llvm.bitcast %[[LOW]] : i32 to f32
llvm.func @partial(%whole: i64, %byte: i8) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store %whole, %slot : i64, !llvm.ptr
  llvm.store %byte, %slot : i8, !llvm.ptr
  %result = llvm.load %slot : !llvm.ptr -> f32
  llvm.return %result : f32
}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  // CHECK-LABEL: @big_endian
  // CHECK: %[[BITS:.*]] = llvm.bitcast %arg0 : f64 to i64
  // CHECK-NEXT: %[[BY:.*]] = llvm.mlir.constant(48 : i64)
  // CHECK-NEXT: %[[HIGH:.*]] = llvm.lshr %[[BITS]], %[[BY]]
  // CHECK-NEXT: llvm.trunc %[[HIGH]] : i64 to i16
  llvm.func @big_endian(%x: f64) -> i16 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
    llvm.store %x, %slot : f64, !llvm.ptr
    %result = llvm.load %slot : !llvm.ptr -> i16
    llvm.return %result : i16
  }
}

// CHECK-LABEL: @fill_and_copy
// CHECK: %[[BYTE:.*]] = llvm.zext %arg0 : i8 to i16
// CHECK: %[[HIGH:.*]] = llvm.shl %[[BYTE]]
// CHECK-NEXT: %[[BOTH:.*]] = llvm.or %[[BYTE]], %[[HIGH]]
// CHECK-NEXT: llvm.store %[[BOTH]], %arg1
llvm.func @fill_and_copy(%byte: i8, %out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %slot = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %two) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memmove"(%out, %slot, %two) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// CHECK-LABEL: @kept
// CHECK-COUNT-3: llvm.alloca
llvm.func @kept(%x: i8, %out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %volatile = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %narrow = llvm.alloca %one x i1 : (i32) -> !llvm.ptr
  %escaping = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store volatile %x, %volatile : i8, !llvm.ptr
  llvm.store %x, %narrow : i8, !llvm.ptr
  llvm.store %escaping, %out : !llvm.ptr, !llvm.ptr
  llvm.return
}
