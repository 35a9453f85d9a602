// DEFINE: %{old} = --convert-scf-to-cf --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts

// RUN: pyopt %s %{old} -o %t 2>&1 | FileCheck %s --check-prefix=QUIET --allow-empty
// RUN: FileCheck %s --check-prefix=LEFT < %t
// QUIET-NOT: warning
// LEFT: cf.cond_br

// RUN: pytranslate %t --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=LENIENT
// LENIENT: warning: lowering the cf ops that are left; add --convert-cf-to-llvm
// LENIENT: br i1

// RUN: not pytranslate %t --mlir-to-llvmir --mlir-version=22 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not env PYOPT_MLIR_VERSION=22 pytranslate %t --mlir-to-llvmir 2>&1 | FileCheck %s --check-prefix=STRICT
// STRICT: error: {{.*}}cf.cond_br

// RUN: pyopt %s %{old} --mlir-version=18 2>&1 | FileCheck %s --check-prefix=OLD
// OLD-NOT: warning
// OLD: llvm.cond_br

// RUN: pyopt %s --convert-memref-to-llvm 2>&1 | FileCheck %s --check-prefix=RENAMED
// RUN: not pyopt %s --convert-memref-to-llvm --mlir-version=22 2>&1 | FileCheck %s --check-prefix=RENAMED
// RENAMED: is now called {{.*}}finalize-memref-to-llvm

func.func @f(%condition: i1) {
  scf.if %condition {
  }
  return
}
