// An op that looks like an earlier one is checked, and warned of, as the first was.
// RUN: pyopt %s --split-input-file --verify-diagnostics

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}
// expected-note @below {{enclosing op with data layout}}
module @outer attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
  // expected-error @below {{data layout does not combine with layouts of enclosing ops}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}
}

// -----

llvm.func @f() {
  // expected-warning @+4 {{is dropped}}
  // expected-warning @+4 {{is dropped}}
  // expected-warning @+4 {{is dropped}}
  // expected-warning @+4 {{is dropped}}
  llvm.call @f() {no_inline = 1} : () -> ()
  llvm.call @f() {no_inline = 1} : () -> ()
  llvm.call @f() {no_inline = 1} : () -> ()
  llvm.call @f() {no_inline = 1} : () -> ()
  llvm.return
}
