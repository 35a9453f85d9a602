// RUN: pytranslate %s --mlir-to-asm -O2 --mtriple=x86_64 --split-input-file --verify-diagnostics | FileCheck %s
// RUN: not pytranslate %s --mlir-to-asm -O2 --mtriple=x86_64-linux-gnux32 --split-input-file | FileCheck %s --check-prefix=X32
// RUN: not pytranslate %s --mlir-to-asm -O2 --mtriple=arm64-apple-macos --split-input-file | FileCheck %s --check-prefix=APPLE

// What the module leaves unsaid is the target's.
// CHECK-LABEL: offset:
// CHECK: movl $16, %eax
// X32-LABEL: offset:
// X32: movl $12, %eax
module attributes {llvm.data_layout = "e"} {
  llvm.func @offset() -> i64 {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.getelementptr %0[0, 2, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, array<0 x i64>, array<2 x ptr>)>
    %2 = llvm.ptrtoint %1 : !llvm.ptr to i64
    llvm.return %2 : i64
  }
}

// -----

// expected-error @below {{the module's data layout of '!llvm.struct<(i32, i64)>' is not the target's}}
// expected-note @below {{the target has "e-m:e}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<32> : vector<2xi64>>} {
  llvm.func @field(%p: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
    llvm.return %0 : !llvm.ptr
  }
}

// -----

// expected-error @below {{the module's data layout is not of the target's endianness}}
module attributes {llvm.data_layout = "E"} {}

// -----

// CHECK-LABEL: wrapped:
// CHECK: movslq %edi, %rax
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @wrapped(%x: i64) -> i64 {
    %0 = index.casts %x : i64 to index
    %1 = index.casts %0 : index to i64
    return %1 : i64
  }
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  // expected-error @below {{memrefs and tensors need 64-bit indices and pointers, but these have 32 and 64 bits}}
  func.func @buffer(%m: memref<?xf32>) {
    return
  }
}

// -----

// On Apple's targets the caller does not extend a narrow result.
// APPLE-LABEL: _low:
// APPLE: sxtb w0, w0
func.func @low(%x: i32) -> i8 {
  %0 = arith.trunci %x : i32 to i8
  return %0 : i8
}
