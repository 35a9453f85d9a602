// RUN: pytranslate %s --mlir-to-llvmir --split-input-file | FileCheck %s

llvm.mlir.global external @a(0 : i32) : i32
llvm.mlir.global external @b(0 : i32) : i32
llvm.mlir.global weak @weak(0 : i32) : i32
llvm.mlir.global external unnamed_addr constant @merged(0 : i32) : i32
llvm.mlir.global external @empty(#llvm.zero) : !llvm.struct<()>
llvm.mlir.global external @far(0 : i32) {addr_space = 1 : i32} : i32
llvm.mlir.alias external @same : i32 {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @use(...)

// CHECK-LABEL: @addresses_that_may_be_equal
// CHECK-NEXT: icmp eq ptr @a, @same
// CHECK-NEXT: icmp eq ptr @a, @weak
// CHECK-NEXT: icmp eq ptr @a, @merged
// CHECK-NEXT: icmp eq ptr @a, @empty
// CHECK-NEXT: icmp eq ptr addrspace(1) @far, null
// CHECK-NEXT: @use(i1 false, i1 true)
llvm.func @addresses_that_may_be_equal() {
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %b = llvm.mlir.addressof @b : !llvm.ptr
  %same = llvm.mlir.addressof @same : !llvm.ptr
  %weak = llvm.mlir.addressof @weak : !llvm.ptr
  %merged = llvm.mlir.addressof @merged : !llvm.ptr
  %empty = llvm.mlir.addressof @empty : !llvm.ptr
  %far = llvm.mlir.addressof @far : !llvm.ptr<1>
  %null = llvm.mlir.zero : !llvm.ptr
  %far_null = llvm.mlir.zero : !llvm.ptr<1>
  %0 = llvm.icmp "eq" %a, %same : !llvm.ptr
  %1 = llvm.icmp "eq" %a, %weak : !llvm.ptr
  %2 = llvm.icmp "eq" %a, %merged : !llvm.ptr
  %3 = llvm.icmp "eq" %a, %empty : !llvm.ptr
  %4 = llvm.icmp "eq" %far, %far_null : !llvm.ptr<1>
  %5 = llvm.icmp "eq" %a, %b : !llvm.ptr
  %6 = llvm.icmp "ugt" %weak, %null : !llvm.ptr
  llvm.call @use(%5, %6) vararg(!llvm.func<void (...)>) : (i1, i1) -> ()
  llvm.return
}

// CHECK-LABEL: @integers_are_zero_extended
// CHECK-NEXT: @use(i64 2147483648, ptr inttoptr (i64 2147483649 to ptr), i1 true)
llvm.func @integers_are_zero_extended() {
  %narrow = llvm.mlir.constant(0x80000000 : i32) : i32
  %wide = llvm.mlir.constant(0x80000000 : i64) : i64
  %p = llvm.inttoptr %narrow : i32 to !llvm.ptr
  %q = llvm.inttoptr %wide : i64 to !llvm.ptr
  %0 = llvm.ptrtoint %p : !llvm.ptr to i64
  %1 = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %2 = llvm.icmp "eq" %p, %q : !llvm.ptr
  llvm.call @use(%0, %1, %2) vararg(!llvm.func<void (...)>) : (i64, !llvm.ptr, i1) -> ()
  llvm.return
}

// CHECK-LABEL: @joined_offsets_keep_common_flags
// CHECK-NEXT: ret ptr getelementptr (i8, ptr @a, i64 -4)
llvm.func @joined_offsets_keep_common_flags() -> !llvm.ptr {
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %0 = llvm.getelementptr %a[-8] : (!llvm.ptr) -> !llvm.ptr, i8
  %1 = llvm.getelementptr nuw %0[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return %1 : !llvm.ptr
}

// CHECK-LABEL: @unknown_bits_may_be_nan
// CHECK-NEXT: fcmp oeq double
llvm.func @unknown_bits_may_be_nan() -> i1 {
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %0 = llvm.ptrtoint %a : !llvm.ptr to i64
  %1 = llvm.bitcast %0 : i64 to f64
  %2 = llvm.fcmp "oeq" %1, %1 : f64
  llvm.return %2 : i1
}

// -----

// CHECK: module asm "a\0Cb"
// CHECK: @0 = private global i32 1
// CHECK: load <{ i8, i64 }>, ptr %0, align 1
// CHECK: @llvm.fabs.ppcf128
// CHECK: ret ptr getelementptr (i8, ptr @0, i32 100)
module attributes {llvm.data_layout = "a:32-p:64:64:64:32", llvm.module_asm = ["a\0Cb"]} {
  llvm.mlir.global private @""(1 : i32) : i32
  llvm.func @f(%p: !llvm.ptr, %q: !llvm.ppc_fp128) -> !llvm.ptr {
    %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<packed (i8, i64)>
    %1 = llvm.intr.fabs(%q) : (!llvm.ppc_fp128) -> !llvm.ppc_fp128
    %2 = llvm.mlir.addressof @"" : !llvm.ptr
    %3 = llvm.getelementptr %2[25] : (!llvm.ptr) -> !llvm.ptr, i32
    llvm.return %3 : !llvm.ptr
  }
}
