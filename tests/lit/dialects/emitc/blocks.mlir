// RUN: pyopt %s --mlir-print-op-generic | pyopt | pytranslate --mlir-to-cpp --declare-variables-at-top | FileCheck %s

func.func @swap(%a: i32, %b: i32, %p: i1) -> i32 {
  %v = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  cf.br ^loop(%a, %b : i32, i32)
^loop(%x: i32, %y: i32):
  %s = emitc.add %x, %y : (i32, i32) -> i32
  cf.cond_br %p, ^loop(%y, %x : i32, i32), ^done
^done:
  return %s : i32
}

// CHECK: int32_t swap(int32_t v1, int32_t v2, bool v3) {
// CHECK-NEXT: int32_t v4;
// CHECK-NEXT: int32_t v5;
// CHECK-NEXT: int32_t v6;
// CHECK-NEXT: int32_t v7;
// CHECK-NEXT: ;
// CHECK-NEXT: v6 = v1;
// CHECK-NEXT: v7 = v2;
// CHECK-NEXT: goto label2;
// CHECK-NEXT: label2:
// CHECK-NEXT: v5 = v6 + v7;
// CHECK-NEXT: if (v3) {
// CHECK-NEXT: { int32_t t1 = v6;
// CHECK-NEXT: v6 = v7;
// CHECK-NEXT: v7 = t1;
// CHECK-NEXT: goto label2; }
// CHECK-NEXT: } else {
// CHECK-NEXT: goto label3;
// CHECK-NEXT: }
// CHECK-NEXT: label3:
// CHECK-NEXT: return v5;
// CHECK-NEXT: }
