// RUN: pyopt %s -o /dev/null --print-op-stats 2>&1 | FileCheck %s --check-prefix=STATS
// STATS: arith.addi , 1
// STATS-NEXT: builtin.module , 1

// RUN: pyopt %s -o /dev/null --print-op-stats=json 2>&1 | FileCheck %s --check-prefix=JSON
// JSON: "arith.addi" : 1,

// RUN: pyopt %s -o /dev/null --test-print-nesting | FileCheck %s --check-prefix=NESTING
// NESTING: visiting op: 'func.func' with 0 operands and 0 results
// NESTING: Block with 1 arguments, 0 successors, and 2 operations

// RUN: pyopt %s -o /dev/null --test-print-defuse | FileCheck %s --check-prefix=USES
// USES: Operand produced by Block argument, number 0
// USES: Result 0 has 2 uses:
// USES-NEXT: - func.return

// RUN: pyopt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=STRIP
// STRIP: %arg0: i32 loc(unknown)
// STRIP-NEXT: arith.addi %arg0, %arg0 : i32 loc(unknown)

// RUN: pyopt %s -o /dev/null --view-op-graph=print-control-flow-edges 2>&1 \
// RUN:   | FileCheck %s --check-prefix=GRAPH
// GRAPH: digraph G {
// GRAPH: sym_name: \"\<a\|b\>\"\l
// GRAPH: v9 [label = "<res_arg0> %arg0 i32", shape = Mrecord];
// GRAPH: v10 -> v11[style = dashed];
// GRAPH: v10:res_0:s -> v11:arg_0:n[style = solid];

func.func @"<a|b>"(%a: i32) -> (i32, i32) {
  %0 = arith.addi %a, %a : i32
  return %0, %0 : i32, i32
}
