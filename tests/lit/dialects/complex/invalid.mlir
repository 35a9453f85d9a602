// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f() {
  // expected-error @below {{to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{either input or output has a complex type}}
  %0 = complex.bitcast %x : i32 to f32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{casting bitwidths do not match}}
  %0 = complex.bitcast %x : i32 to complex<f32>
  return
}
