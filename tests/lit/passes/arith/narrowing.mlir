// RUN: pyopt %s --arith-int-range-narrowing=int-bitwidths-supported=8,16 | FileCheck %s

// CHECK-LABEL: @chain
// CHECK:       %[[SUM:.*]] = arith.addi %{{.*}}, %c1_i8 : i8
// CHECK:       arith.cmpi ult, %[[SUM]], %{{.*}} : i8
func.func @chain(%a: i4, %b: i4) -> i1 {
  %c1 = arith.constant 1 : index
  %x = arith.index_castui %a : i4 to index
  %y = arith.index_castui %b : i4 to index
  %sum = arith.addi %x, %c1 : index
  %less = arith.cmpi ult, %sum, %y : index
  return %less : i1
}

// CHECK-LABEL: @keeps_meaning
// CHECK:       arith.divsi {{.*}} : i16
// CHECK:       arith.cmpi slt, {{.*}} : i16
// CHECK:       arith.shrui {{.*}} : i16
// CHECK:       arith.addi %{{.*}}, %c100_i8 : i8
// CHECK:       arith.remui {{.*}} : i32
func.func @keeps_meaning(%a: i8, %b: i7) -> (i32, i1, i32, i32, i32) {
  %c9 = arith.constant 9 : i32
  %c100 = arith.constant 100 : i32
  %byte = arith.extui %a : i8 to i32
  %0 = arith.divsi %byte, %c9 : i32
  %1 = arith.cmpi slt, %byte, %c9 : i32
  %2 = arith.shrui %byte, %c9 : i32
  %small = arith.extui %b : i7 to i32
  %3 = arith.addi %small, %c100 overflow<nsw> : i32
  %negative = arith.extsi %a : i8 to i32
  %4 = arith.remui %negative, %c9 : i32
  return %0, %1, %2, %3, %4 : i32, i1, i32, i32, i32
}
