// RUN: pyopt %s --lower-to-llvm --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @unknown() {
  // expected-error @below {{cannot lower 'my.op' to LLVM: no pass consumes it}}
  // expected-note @below {{a plugin can register one, with consumes="my.op"}}
  "my.op"() : () -> ()
  return
}

// -----

func.func @declined(%x: f32) -> f8E5M2 {
  // expected-error @below {{cannot lower 'arith.truncf' to LLVM: --convert-arith-to-llvm left it as it is}}
  %0 = arith.truncf %x : f32 to f8E5M2
  return %0 : f8E5M2
}

// -----

func.func @cast(%x: i32) -> f32 {
  // expected-error @below {{no pass turns 'i32' into 'f32'}}
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return %0 : f32
}
