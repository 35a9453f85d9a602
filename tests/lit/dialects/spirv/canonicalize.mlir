// RUN: pyopt %s --canonicalize | FileCheck %s

!pair = !spirv.struct<(i32, i32)>

// The sum comes first, and then the carry.
// CHECK-LABEL: @extended
// CHECK: spirv.CompositeConstruct %arg0, %cst0_i32
// CHECK: spirv.CompositeConstruct %cst0_i32, %cst0_i32
// CHECK: spirv.CompositeInsert %cst-350_i32, {{.*}}[0 : i32]
// CHECK: spirv.CompositeInsert %cst-1_i32, {{.*}}[1 : i32]
func.func @extended(%x: i32) -> (!pair, !pair, !pair) {
  %zero = spirv.Constant 0 : i32
  %a = spirv.Constant -5 : i32
  %b = spirv.Constant 70 : i32
  %0 = spirv.IAddCarry %x, %zero : !pair
  %1 = spirv.UMulExtended %x, %zero : !pair
  %2 = spirv.SMulExtended %a, %b : !pair
  return %0, %1, %2 : !pair, !pair, !pair
}

// CHECK-LABEL: @scalars
// CHECK: spirv.INotEqual %arg0, %arg1
// CHECK: spirv.UMod %arg0, %cst4_i32
func.func @scalars(%x: i32, %y: i32) -> (i1, i32) {
  %same = spirv.IEqual %x, %y : i32
  %0 = spirv.LogicalNot %same : i1
  %c4 = spirv.Constant 4 : i32
  %c12 = spirv.Constant 12 : i32
  %1 = spirv.UMod %x, %c12 : i32
  %2 = spirv.UMod %1, %c4 : i32
  return %0, %2 : i1, i32
}

!row = !spirv.ptr<!spirv.array<4 x i32>, Function>
!table = !spirv.ptr<!spirv.array<4 x !spirv.array<4 x i32>>, Function>

// CHECK-LABEL: @memory
// CHECK-NEXT: %0 = spirv.AccessChain %arg0[%arg1, %arg2]
// CHECK-NEXT: %1 = spirv.Select %arg3, %arg1, %arg2
// CHECK-NEXT: spirv.Store "Function" %0, %1
func.func @memory(%table: !table, %i: i32, %j: i32, %c: i1) {
  %row = spirv.AccessChain %table[%i] : !table, i32 -> !row
  %p = spirv.AccessChain %row[%j] : !row, i32 -> !spirv.ptr<i32, Function>
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Store "Function" %p, %i : i32
    spirv.Branch ^merge
  ^no:
    spirv.Store "Function" %p, %j : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}
