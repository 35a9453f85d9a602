// RUN: pyopt %s --split-input-file --verify-diagnostics --llvm-target-to-data-layout \
// RUN:   --set-llvm-module-datalayout=data-layout=e-i64:64 | FileCheck %s
// RUN: not pyopt %s --split-input-file --set-llvm-module-datalayout=data-layout=z 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: error: invalid data layout descriptor: unknown specifier 'z'

// CHECK: #dlti.dl_spec<index = 16 : i64, !llvm.ptr = dense<32> : vector<4xi64>, i64 = dense<64>
// CHECK-SAME: llvm.data_layout = "e-i64:64"
module attributes {
  llvm.target = #llvm.target<triple = "riscv32", chip = "">,
  dlti.dl_spec = #dlti.dl_spec<index = 16, i64 = dense<128> : vector<2xi64>>
} {}

// -----

// expected-error @below {{failed to obtain llvm::DataLayout for #llvm.target<triple = "abacus", chip = "">}}
// expected-note @below {{No available targets}}
module attributes {llvm.target = #llvm.target<triple = "abacus", chip = "">} {}

// -----

// expected-error @below {{no TargetAttrInterface-implementing attribute at key "llvm.target"}}
module {}
