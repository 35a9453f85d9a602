// RUN: pyopt %s '--tosa-to-arith=include-apply-rescale use-32-bit' | FileCheck %s

// CHECK-LABEL: @apply_scale(
// CHECK: arith.extui
// CHECK: arith.mulsi_extended
// CHECK: arith.cmpi
// CHECK: arith.cmpi
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: arith.select
// CHECK: arith.select
// CHECK: arith.subi
// CHECK: arith.shli
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.cmpi
// CHECK: arith.extui
// CHECK: arith.addi
// CHECK: arith.subi
// CHECK: arith.shli
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.shli
// CHECK: arith.shrsi
// CHECK: arith.shrui
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.extui
// CHECK: arith.mulsi_extended
// CHECK: arith.cmpi
// CHECK: arith.cmpi
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: arith.select
// CHECK: arith.select
// CHECK: arith.cmpi
// CHECK: arith.select
// CHECK: arith.select
// CHECK: arith.shrui
// CHECK: arith.addi
// CHECK: arith.shrsi
// CHECK: arith.shli
// CHECK: arith.addi
// CHECK: arith.addi
// CHECK: arith.subi
// CHECK: arith.shli
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.cmpi
// CHECK: arith.extui
// CHECK: arith.addi
// CHECK: arith.subi
// CHECK: arith.shli
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.shli
// CHECK: arith.shrsi
// CHECK: arith.shrui
// CHECK: arith.select
// CHECK: arith.addi
func.func @apply_scale(%x: i32, %m: i32, %s: i8) -> (i32, i32) {
  %a = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %b = tosa.apply_scale %x, %m, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %a, %b : i32, i32
}
