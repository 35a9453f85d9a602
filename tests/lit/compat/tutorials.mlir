// DEFINE: %{old} = --convert-scf-to-cf --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts

// RUN: pyopt %s %{old} 2>&1 | FileCheck %s --check-prefix=LENIENT
// LENIENT: warning: adding --convert-cf-to-llvm
// LENIENT: llvm.cond_br

// RUN: pyopt %s %{old} --mlir-version=22 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: env PYOPT_MLIR_VERSION=22 pyopt %s %{old} 2>&1 | FileCheck %s --check-prefix=STRICT
// STRICT-NOT: warning
// STRICT: cf.cond_br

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
