// RUN: pyopt %s --split-input-file --verify-diagnostics '--tosa-attach-target=profiles=pro_int extensions=int16' --tosa-validate=strict-op-spec-alignment

func.func @f(%x: tensor<2xf64>) -> tensor<2xf64> {
  // expected-error @below {{is not profile-aligned: element type 'f64' is not legal}}
  %r = tosa.exp %x : (tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}

// -----
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{illegal: requires [pro_fp] but not enabled in target}}
  %r = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----
func.func @f(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  // expected-error @below {{illegal: requires [bf16] but not enabled in target}}
  %r = tosa.exp %x : (tensor<2xbf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// -----
func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
  // expected-error @below {{illegal: operation operand/result data types did not align with any profile or extension, got (i8,i8,i8), did you mean (i32,i32,i32)? Otherwise, please refer to the 'supported data types' for 'tosa.add' in the specification.}}
  %r = tosa.add %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----
func.func @f(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  // expected-error @below {{expected compile time resolvable constant, but got variable value for operand #2}}
  %r = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----
func.func @f(%x: tensor<1x1x1x1x1x1x1xi32>) -> tensor<1x1x1x1x1x1x1xi32> {
  // expected-error @below {{failed level check: operand rank(shape) <= MAX_RANK}}
  %r = tosa.abs %x : (tensor<1x1x1x1x1x1x1xi32>) -> tensor<1x1x1x1x1x1x1xi32>
  return %r : tensor<1x1x1x1x1x1x1xi32>
}

// -----
func.func @f(%x: tensor<?xi32>) -> tensor<?xi32> {
  // expected-error @below {{failed level check: operand shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or below}}
  %r = tosa.abs %x : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<9xi8>}> : () -> tensor<9xi8>
  // expected-error @below {{requires table size of 256, got 9}}
  %r = tosa.table %x, %c0 : (tensor<2xi8>, tensor<9xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----
func.func @f(%x: tensor<1x1x1x1xi8>) -> tensor<1x1x1x1xi8> {
  // expected-error @below {{failed level check: stride <= MAX_STRIDE}}
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 9000, 1>} : (tensor<1x1x1x1xi8>) -> tensor<1x1x1x1xi8>
  return %r : tensor<1x1x1x1xi8>
}

// -----
func.func @f(%x: tensor<1x2x1xi8>) -> tensor<1x2x1xi8> {
  %c0 = "tosa.const"() <{values = dense<[[1, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  // expected-error @below {{indices values contain duplicates}}
  %r = tosa.scatter %x, %c0, %x : (tensor<1x2x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %r : tensor<1x2x1xi8>
}
