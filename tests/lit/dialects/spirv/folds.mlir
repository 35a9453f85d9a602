// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-DAG: %[[QUOTIENT:.*]] = spirv.Constant -3 : i32
// CHECK-DAG: %[[SHIFTED:.*]] = spirv.Constant 1073741822 : i32
// CHECK: return %[[QUOTIENT]], %[[SHIFTED]], %arg0, %arg0, %arg1
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %true = spirv.Constant true
  %a = spirv.Constant -7 : i32
  %b = spirv.Constant 2 : i32
  %0 = spirv.SDiv %a, %b : i32
  %1 = spirv.ShiftRightLogical %a, %b : i32, i32
  %n = spirv.Not %x : i32
  %2 = spirv.Not %n : i32
  %3 = spirv.Select %true, %x, %y : i1, i32
  %v = spirv.CompositeConstruct %x, %y : (i32, i32) -> vector<2xi32>
  %4 = spirv.CompositeExtract %v[1 : i32] : vector<2xi32>
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK: return %cst1_i32, %true, %false, %arg1, %arg0
func.func @g(%x: i32, %c: i1) -> (i32, i1, i1, i1, i32) {
  %true = spirv.Constant true
  %a = spirv.Constant -7 : i32
  %b = spirv.Constant 2 : i32
  %0 = spirv.SMod %a, %b : i32
  %1 = spirv.UGreaterThan %a, %b : i32
  %2 = spirv.SLessThan %x, %x : i32
  %3 = spirv.LogicalAnd %c, %true : i1
  %f = spirv.Bitcast %x : i32 to f32
  %4 = spirv.Bitcast %f : f32 to i32
  return %0, %1, %2, %3, %4 : i32, i1, i1, i1, i32
}
