// RUN: pytranslate --mlir-to-llvmir --split-input-file --verify-diagnostics %s

llvm.func @not_lowered(%a: i32) -> i32 {
  // expected-error @+1 {{'arith.addi' has not been lowered; run --convert-arith-to-llvm first}}
  %0 = arith.addi %a, %a : i32
  llvm.return %0 : i32
}

// -----

// expected-error @+1 {{'func.func' has not been lowered; run --convert-func-to-llvm first}}
func.func private @declaration()

// -----

llvm.func @wrong_signature(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot call the intrinsic llvm.sqrt}}
  llvm.call_intrinsic "llvm.sqrt"(%p, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

// expected-error @+1 {{a constant of 1000000000000 elements is too large for LLVM IR}}
llvm.mlir.global @huge(dense<1> : tensor<1000000000000xi8>) : !llvm.array<1000000000000 x i8>
