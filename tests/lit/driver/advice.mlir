// RUN: not pytranslate %s --mlir-to-llvmir --split-input-file --debugify-level=locations 2>&1 | FileCheck %s
// RUN: not pyopt %s --split-input-file --mlir-print-stacktrace-on-diagnostic 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE: note: diagnostic emitted with trace:
// TRACE-NEXT: File "{{.*}}.py", line

// CHECK: note: did you mean 'arith.constant'?
%0 = arith.constnat 1 : i32

// -----

// CHECK: note: did you mean 'memref.alloc'?
%0 = memerf.alloc() : memref<i8>

// -----

// CHECK: note: did you mean 'arith.constant'?
%0 = "arith.constan"() : () -> i32

// -----

// CHECK: note: did you mean 'memref.alloca'?
%0 = alloca() : memref<i8>

// -----

// CHECK: note: until MLIR 20, --convert-func-to-llvm also lowered arith; {{.*}} --mlir-version=18
llvm.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  llvm.return %0 : i32
}
