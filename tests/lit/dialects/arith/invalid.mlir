// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{integer return type must be signless}}
  %0 = arith.constant 1 : si8
  return
}

// -----

func.func @f() {
  // expected-error @below {{have same type}}
  %0 = "arith.constant"() {value = "one"} : () -> i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error @below {{operand type 'i16' and result type 'i16' are cast incompatible}}
  %0 = arith.extui %x : i16 to i16
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.index_cast %x : i16 to i8
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.bitcast %x : f16 to i8
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error @below {{input and output have the same tensor dimensions}}
  %0 = arith.extsi %x : tensor<?xi8> to tensor<3xi16>
  return
}

// -----

func.func @f(%x: vector<[2]xi8>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = arith.sitofp %x : vector<[2]xi8> to vector<2xf32>
  return
}

// -----

func.func @f(%p: vector<2xi1>, %x: i8) {
  // expected-error @below {{condition is signless i1 or has matching shape}}
  %0 = arith.select %p, %x, %x : vector<2xi1>, i8
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like}}
  %0 = arith.addi %x, %x : f32
  return
}
