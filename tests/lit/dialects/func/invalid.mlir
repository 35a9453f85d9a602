// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func private @g(i32)
func.func @f() {
  // expected-error @below {{incorrect number of operands for callee}}
  call @g() : () -> ()
  return
}

// -----

func.func private @g(i32)
func.func @f(%x: i8) {
  // expected-error @below {{operand type mismatch: expected operand type 'i32', but provided 'i8' for operand number 0}}
  call @g(%x) : (i8) -> ()
  return
}

// -----

func.func private @g() -> i32
func.func @f() {
  // expected-error @below {{incorrect number of results for callee}}
  call @g() : () -> ()
  return
}

// -----

func.func @f() -> i32 {
  // expected-error @below {{has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%x: i8) -> i32 {
  // expected-error @below {{type of return operand 0 ('i8') doesn't match function result type ('i32')}}
  return %x : i8
}

// -----

func.func @f() {
  // expected-error @below {{reference to undefined function 'missing'}}
  %g = constant @missing : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to function with mismatched type}}
  %g = constant @f : (i1) -> ()
  return
}

// -----

// expected-error @below {{symbol declaration cannot have public visibility}}
func.func @f()

// -----

// expected-error @below {{arguments may only have dialect attributes}}
func.func private @f(i32 {plain})
