// RUN: pyopt %s --llvm-legalize-for-export | FileCheck %s
// RUN: pytranslate %s --mlir-to-llvmir | FileCheck %s --check-prefix=IR

#file = #llvm.di_file<"a.c" in "/">
#variable = #llvm.di_global_variable<file = #file, line = 1, type = #llvm.di_basic_type<name = "int">>

// CHECK: expr = <[DW_OP_deref, DW_OP_LLVM_fragment(112, 8)]>
// IR: !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 112, 8)
llvm.mlir.global external @g(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable,
  expr = <[DW_OP_deref, DW_OP_LLVM_fragment(16, 8), DW_OP_LLVM_fragment(32, 32), DW_OP_LLVM_fragment(64, 64)]>>]} : i32

// CHECK: llvm.cond_br %arg0, ^bb1(%arg1 : i32), ^bb2(%arg2 : i32)
// CHECK: ^bb2(%[[PASSED:.*]]: i32):
// CHECK-NEXT: llvm.br ^bb1(%[[PASSED]] : i32)
llvm.func @choose(%condition: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %condition, ^end(%a : i32), ^end(%b : i32)
^end(%chosen: i32):
  llvm.return %chosen : i32
}
