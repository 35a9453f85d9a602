// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

pdl.pattern @everything : benefit(2) attributes {note} {
  %i32 = type : i32
  %any = types
  %pair = types : [f32, i1]
  %x = operand : %i32
  %rest = operands : %any
  %typed = attribute : %i32
  %seven = attribute = 7 : i8 attributes {note}
  %first = operation "my.a"(%x, %rest : !pdl.value, !pdl.range<value>) {"k" = %typed, "s" = %seven} -> (%pair : !pdl.range<type>)
  %one = result 1 of %first
  %all = results of %first
  %field = results 0 of %first -> !pdl.value
  %root = operation(%one, %field, %all : !pdl.value, !pdl.value, !pdl.range<value>)
  %made = apply_native_constraint "odd"(%typed : !pdl.attribute) : !pdl.attribute {isNegated = true}
  rewrite %root {
    %values = range %x, %rest : !pdl.value, !pdl.range<value>
    %none = range : !pdl.range<type>
    %new = apply_native_rewrite "make"(%made : !pdl.attribute) : !pdl.operation
    replace %root with %new
    replace %first with (%values : !pdl.range<value>)
    erase %new
  }
}
pdl.pattern : benefit(0) {
  %root = operation
  rewrite %root with "elsewhere"(%root : !pdl.operation)
}

// CHECK: pdl.pattern @everything : benefit(2) attributes {note} {
// CHECK-NEXT: %0 = type : i32
// CHECK-NEXT: %1 = types
// CHECK-NEXT: %2 = types : [f32, i1]
// CHECK-NEXT: %3 = operand : %0
// CHECK-NEXT: %4 = operands : %1
// CHECK-NEXT: %5 = attribute : %0
// CHECK-NEXT: %6 = attribute = 7 : i8 attributes {note}
// CHECK-NEXT: %7 = operation "my.a"(%3, %4 : !pdl.value, !pdl.range<value>)  {"k" = %5, "s" = %6} -> (%2 : !pdl.range<type>)
// CHECK-NEXT: %8 = result 1 of %7
// CHECK-NEXT: %9 = results of %7
// CHECK-NEXT: %10 = results 0 of %7  -> !pdl.value
// CHECK-NEXT: %11 = operation(%8, %10, %9 : !pdl.value, !pdl.value, !pdl.range<value>)
// CHECK-NEXT: %12 = apply_native_constraint "odd"(%5 : !pdl.attribute) : !pdl.attribute {isNegated = true}
// CHECK-NEXT: rewrite %11 {
// CHECK-NEXT: %13 = range %3, %4 : !pdl.value, !pdl.range<value>
// CHECK-NEXT: %14 = range : !pdl.range<type>
// CHECK-NEXT: %15 = apply_native_rewrite "make"(%12 : !pdl.attribute) : !pdl.operation
// CHECK-NEXT: replace %11 with %15
// CHECK-NEXT: replace %7 with(%13 : !pdl.range<value>)
// CHECK-NEXT: erase %15
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: pdl.pattern : benefit(0) {
// CHECK-NEXT: %0 = operation
// CHECK-NEXT: rewrite %0 with "elsewhere"(%0 : !pdl.operation)
// CHECK-NEXT: }
