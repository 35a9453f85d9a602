// RUN: pyopt %s -o /dev/null -p 'builtin.module(func.func(print-ir{label={a b}}), strip-debuginfo)' \
// RUN:   --dump-pass-pipeline 2>&1 | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: Pass Manager with 2 passes:
// PIPELINE-NEXT: builtin.module(
// PIPELINE-NEXT: func.func(
// PIPELINE-NEXT: print-ir{label={a b}}
// PIPELINE-NEXT: ),
// PIPELINE-NEXT: strip-debuginfo
// PIPELINE: IR Dump a b
// PIPELINE-NEXT: func.func private @f()

// RUN: pyopt %s -o /dev/null --strip-debuginfo --strip-debuginfo --mlir-print-ir-after-all \
// RUN:   --mlir-print-ir-after-change 2>&1 | FileCheck %s --check-prefix=CHANGE
// CHANGE: IR Dump After StripDebugInfo (strip-debuginfo)
// CHANGE-NOT: IR Dump

// RUN: pyopt %s -o /dev/null -p 'builtin.module(any(strip-debuginfo))' --mlir-print-ir-module-scope \
// RUN:   --mlir-print-ir-before=strip-debuginfo 2>&1 | FileCheck %s --check-prefix=SCOPE
// SCOPE: IR Dump Before StripDebugInfo (strip-debuginfo) ('func.func' operation: @f)
// SCOPE-NEXT: module {

// RUN: rm -rf %t && pyopt %s -o /dev/null -p 'builtin.module(any(strip-debuginfo))' \
// RUN:   --mlir-print-ir-after-all --mlir-print-ir-tree-dir=%t
// RUN: FileCheck %s --check-prefix=TREE \
// RUN:   < %t/builtin_module_no-symbol-name/func_func_f/0_0_strip-debuginfo.mlir
// TREE: func.func private @f()

// RUN: pyopt %s -o /dev/null -p 'builtin.module(any(strip-debuginfo))' --mlir-timing 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TIME
// TIME: Execution time report
// TIME: Parser
// TIME-NEXT: 'func.func' Pipeline
// TIME-NEXT: StripDebugInfo
// TIME-NEXT: Output
// TIME-NEXT: Rest
// TIME-NEXT: (100.0%) Total

// RUN: pyopt %s -o /dev/null --mlir-timing --mlir-timing-display=list --mlir-output-format=json 2>&1 \
// RUN:   | %python -m json.tool | FileCheck %s --check-prefix=JSON
// JSON: "name": "Parser"

// RUN: pyopt %s -o /dev/null --print-ir=label=again --verify-roundtrip --mlir-generate-reproducer=%t.mlir
// RUN: pyopt %t.mlir --run-reproducer 2>&1 | FileCheck %s --check-prefix=AGAIN
// AGAIN: IR Dump again
// AGAIN-NOT: mlir_reproducer

// RUN: pyopt %s -o /dev/null --symbol-dce --mlir-pass-statistics 2>&1 | FileCheck %s --check-prefix=STATS
// STATS: SymbolDCE
// STATS-NEXT: (S) 0 ops added
// STATS-NEXT: (S) 1 ops removed

func.func private @f()
