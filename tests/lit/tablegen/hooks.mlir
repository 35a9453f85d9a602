// RUN: pyopt --load-dialect-plugin=%S/Inputs/Hooked.td %s -o %t 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: pyopt --load-dialect-plugin=%S/Inputs/Hooked.td %s -o %t --verify-diagnostics \
// RUN:   --mlir-diagnostic-verbosity-level=errors 2>&1 | not grep .
// RUN: FileCheck %s --check-prefix=GENERIC < %t
// RUN: pyopt --load-dialect-plugin=%S/Inputs/hooks.py %t -o %t.custom 2>&1 | not grep .
// RUN: FileCheck %s --check-prefix=CUSTOM < %t.custom
// RUN: pyopt --load-dialect-plugin=%S/Inputs/hooks.py %t.custom --canonicalize | FileCheck %s
// RUN: not pyopt --load-dialect-plugin=%S/Inputs/Hooked.td %t.custom 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: sed 's/value = 6/value = 7/' %t | not pyopt --load-dialect-plugin=%S/Inputs/hooks.py 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ODD

// MISSING: Hooked.td:5:5: warning: dialect 'h' relies on C++, which cannot run; a plugin can supply it
// MISSING-NEXT: def {{.*}} : Dialect
// MISSING-NEXT: ^
// MISSING-NEXT: note: no 'verify', so some conditions are not checked: h.even, h.widen
// MISSING-NEXT: note: no 'infer_types', so result types are not inferred: h.widen
// MISSING-NEXT: note: no parser and printer, so the generic form is used: h.halt
// MISSING-NEXT: note: no custom directives, so the generic form is used: h.even (doubled)
// MISSING-NEXT: note: no 'parse_body' and 'print_body', so the text is kept as written: !h.grid
// MISSING-NEXT: note: no fold: h.even
// MISSING-NOT: warning

// REFUSED: error: custom op 'h.even' has no custom assembly form
// REFUSED: note: its syntax needs C++; use the generic form, "h.even"(...), or supply the hook
// ODD: error: 'h.even' op must be even

// GENERIC: !h.grid<2 x 3>
// CUSTOM: !h.grid<2x3>
func.func @f(%grid: !h.grid<2 x 3>) -> i64 {
  // GENERIC: "h.even"()
  // CUSTOM: h.even 3
  // CHECK: %[[SIX:.*]] = arith.constant 6 : i32
  %0 = "h.even"() <{value = 6 : i32}> : () -> i32
  // GENERIC: "h.widen"(%0)
  // CUSTOM: h.widen %0 : i32
  // CHECK: h.widen %[[SIX]] : i32
  %1 = "h.widen"(%0) : (i32) -> i64
  // GENERIC: "h.halt"()
  // CUSTOM: h.halt now
  "h.halt"() : () -> ()
  return %1 : i64
}
