// RUN: pyopt %s --tosa-to-arith=include-apply-rescale | FileCheck %s

// CHECK-LABEL: @apply_scale(
// CHECK: arith.extui
// CHECK: arith.extsi
// CHECK: arith.extsi
// CHECK: arith.muli
// CHECK: arith.extui
// CHECK: arith.shli
// CHECK: arith.shrui
// CHECK: arith.addi
// CHECK: arith.shrsi
// CHECK: arith.trunci
// CHECK: arith.extui
// CHECK: arith.extsi
// CHECK: arith.extsi
// CHECK: arith.muli
// CHECK: arith.extui
// CHECK: arith.shli
// CHECK: arith.shrui
// CHECK: arith.addi
// CHECK: arith.cmpi
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.cmpi
// CHECK: arith.select
// CHECK: arith.shrsi
// CHECK: arith.trunci
func.func @apply_scale(%x: i32, %m: i32, %s: i8) -> (i32, i32) {
  %a = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %b = tosa.apply_scale %x, %m, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %a, %b : i32, i32
}

// CHECK-LABEL: @constant(
// CHECK: tosa.add
func.func @constant(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.add %x, %c0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
