; RUN: not pytranslate --import-llvm %s --split-input-file=';'" =====" 2>&1 | FileCheck %s
; RUN: echo 'llvm.func @f()' | pytranslate --mlir-to-bitcode -o %t.bc
; RUN: head -c 200 %t.bc | not pytranslate --import-llvm 2>&1 | FileCheck %s --check-prefix=CUT

; CUT: error: invalid LLVM IR: LLVM bitcode parsing error

; =====

define void @unparsed() {
  ; CHECK: import_invalid.ll:11:16: error: use of undefined value '%missing'
  %x = add i32 %missing, 1
  ret void
}

; =====

; CHECK: error: invalid LLVM IR: Instruction does not dominate all uses!
define i32 @unverified() {
  %y = add i32 %x, 1
  %x = add i32 1, 1
  ret i32 %y
}

; =====

; CHECK: error: unhandled instruction: callbr
define void @unhandled() {
  callbr void asm "", ""() to label %next []
next:
  ret void
}

; =====

; CHECK: error: unhandled constant: no_cfi @f
@g = global ptr no_cfi @f
declare void @f()
