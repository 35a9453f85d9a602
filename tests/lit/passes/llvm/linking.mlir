// RUN: pyopt %s --llvm-add-comdats --llvm-add-comdats --llvm-use-default-visibility=visibility=hidden | FileCheck %s
// RUN: pyopt %s --llvm-use-default-visibility=visibility=hidden \
// RUN:   | pytranslate --mlir-to-asm --mtriple=x86_64 --print-after-all 2>&1 | FileCheck %s --check-prefix=ASM

// CHECK: llvm.comdat @__llvm_comdat {
// CHECK-NEXT: llvm.comdat_selector @second any
// CHECK-NEXT: llvm.comdat_selector @first any
// CHECK-NEXT: }

// CHECK: llvm.mlir.global linkonce protected @variable(0 : i32) {
llvm.mlir.global linkonce protected @variable(0 : i32) : i32

// CHECK: llvm.func linkonce_odr hidden @first() comdat(@__llvm_comdat::@first)
llvm.func linkonce_odr @first() {
  llvm.return
}

// CHECK: llvm.func linkonce hidden @second() comdat(@__llvm_comdat::@second)
llvm.func linkonce @second() {
  llvm.return
}

// CHECK: llvm.func internal hidden @local() {
llvm.func internal @local() {
  llvm.return
}

// ASM: *** IR Dump After
// ASM: .hidden first
// ASM-NOT: .hidden local
