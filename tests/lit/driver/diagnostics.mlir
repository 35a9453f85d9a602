// RUN: not pyopt %s 2>&1 | FileCheck %s
// RUN: not pyopt %s --mlir-print-op-on-diagnostic=0 2>&1 | FileCheck %s --check-prefix=BRIEF
// RUN: not pyopt %s --mlir-disable-diagnostic-notes 2>&1 | FileCheck %s --check-prefix=BARE

// CHECK: caller.py:1:2: error: redefinition of symbol named 'twin'
// CHECK-NEXT: main.py:3:4: note: called from
// CHECK-NEXT: note: see current operation:
// CHECK-NEXT: "builtin.module"() <{sym_name = "twin"}>
// CHECK: diagnostics.mlir:16:3: note: see existing symbol definition here
// CHECK-NEXT: {{^  }}module @twin {}
// CHECK-NEXT: {{^  \^$}}
// BRIEF-NOT: see current operation
// BRIEF: see existing symbol
// BARE: error: redefinition
// BARE-NOT: note: see
  module @twin {}
  module @twin {} loc(callsite("caller.py":1:2 at "main.py":3:4))
