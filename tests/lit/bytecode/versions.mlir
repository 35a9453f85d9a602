// RUN: pyopt %s --emit-bytecode -o %t
// RUN: pytranslate %t --mlir-to-llvmir | FileCheck %s
// CHECK: ret i32 42

// RUN: pyrun %t --entry-point-result=i32 | FileCheck %s --check-prefix=RESULT
// RESULT: 42

// RUN: not pyopt %s --emit-bytecode --emit-bytecode-version=4 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: 'llvm.add' op would lose its property 'overflowFlags' in bytecode version 4

// RUN: not pyopt %s --emit-bytecode --emit-bytecode-version=7 2>&1 | FileCheck %s --check-prefix=NEWER
// NEWER: unsupported version requested 7, must be in range [0, 6]

llvm.func @main() -> i32 {
  %half = llvm.mlir.constant(21 : i32) : i32
  %sum = llvm.add %half, %half overflow<nsw> : i32
  llvm.return %sum : i32
}
