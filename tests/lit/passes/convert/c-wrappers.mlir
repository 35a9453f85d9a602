// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(llvm-request-c-wrappers))' | FileCheck %s

// CHECK: func.func @f() attributes {llvm.emit_c_interface}
func.func @f() {
  return
}
