// RUN: pyopt %s --mlir-print-op-generic | pyopt --form-expressions --wrap-emitc-func-in-class | FileCheck %s

emitc.func @f(%a: i32, %b: i32 {my.name = "b"}) -> i32 {
  %sum = add %a, %b : (i32, i32) -> i32
  %called = call_opaque "g"(%a) : (i32) -> i32
  %product = mul %sum, %called : (i32, i32) -> i32
  %twice = sub %product, %product : (i32, i32) -> i32
  return %twice : i32
}

// CHECK: emitc.class @fClass {
// CHECK-NEXT: emitc.field @fieldName0 : i32
// CHECK-NEXT: emitc.field @fieldName1 : i32 {my.name = "b"}
// CHECK-NEXT: emitc.func @execute() -> i32 {
// CHECK-NEXT: %0 = get_field @fieldName0 : i32
// CHECK-NEXT: %1 = get_field @fieldName1 : i32
// CHECK-NEXT: %2 = expression %0 : (i32) -> i32 {
// CHECK-NEXT: %5 = call_opaque "g"(%0) : (i32) -> i32
// CHECK-NEXT: yield %5 : i32
// CHECK-NEXT: }
// CHECK-NEXT: %3 = expression %2, %0, %1 : (i32, i32, i32) -> i32 {
// CHECK-NEXT: %5 = add %0, %1 : (i32, i32) -> i32
// CHECK-NEXT: %6 = mul %5, %2 : (i32, i32) -> i32
// CHECK-NEXT: yield %6 : i32
// CHECK-NEXT: }
// CHECK-NEXT: %4 = expression %3, %3 : (i32, i32) -> i32 {
// CHECK-NEXT: %5 = sub %3, %3 : (i32, i32) -> i32
// CHECK-NEXT: yield %5 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %4 : i32
// CHECK-NEXT: }
// CHECK-NEXT: }
