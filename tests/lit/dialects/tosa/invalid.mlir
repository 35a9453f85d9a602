// RUN: pyopt %s --split-input-file --verify-diagnostics 

func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @below {{operands don't have broadcast-compatible shapes}}
  %r = tosa.add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{expected min_val <= max_val, got min_val=2.000000e+00 : f32, max_val=1.000000e+00 : f32}}
  %r = tosa.clamp %x {min_val = 2.0 : f32, max_val = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @below {{require shift to be 0 for float type}}
  %r = tosa.mul %x, %x, %c0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----
func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{input1 zero point must be zero for non-int8 integer types}}
  %r = tosa.negate %x, %c0, %c1 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----
func.func @f(%x: tensor<6xf32>) -> tensor<2x2xf32> {
  %c0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{cannot reshape 6 elements into 4}}
  %r = tosa.reshape %x, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @f(%x: tensor<4xf32>, %s: !tosa.shape<1>) -> tensor<4xf32> {
  // expected-error @below {{shape operand is not compile time resolvable}}
  %r = tosa.reshape %x, %s : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
func.func @f(%x: tensor<2xf32>) -> tensor<4xf32> {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{mismatch in output shape at dimension 0: expected 2 + 1 + 2 = 5, but got 4}}
  %r = tosa.pad %x, %c0, %c1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
func.func @f(%x: tensor<2x3xf32>) -> tensor<3x1xf32> {
  // expected-error @below {{failed to infer returned types}}
  // expected-error @below {{inferred type(s) 'tensor<2x1xf32>' are incompatible with return type(s) of operation 'tensor<3x1xf32>'}}
  %r = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// -----
func.func @f(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x4x2x1xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{calculated output height did not match expected: calculated=2, expected=4}}
  %r = tosa.conv2d %x, %w, %b, %c0, %c1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x2x1xf32>
  return %r : tensor<1x4x2x1xf32>
}

// -----
func.func @f(%x: tensor<1x2x3xf32>, %i: tensor<1x3xi32>, %y: tensor<1x3x3xf32>) -> tensor<1x2x3xf32> {
  // expected-error @below {{requires dimensions K >= W, got K=2 and W=3}}
  %r = tosa.scatter %x, %i, %y : (tensor<1x2x3xf32>, tensor<1x3xi32>, tensor<1x3x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----
func.func @f(%x: tensor<2x31xf32>) -> (tensor<2x31xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) {
  // expected-error @below {{expect last dimension of input_data (31) to be divisible by block_size (32)}}
  %a, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<2x31xf32>) -> (tensor<2x31xf4E2M1FN>, tensor<2x1xf8E8M0FNU>)
  return %a, %s : tensor<2x31xf4E2M1FN>, tensor<2x1xf8E8M0FNU>
}

// -----
func.func @f(%x: tensor<2x2x32xf4E2M1FN>, %s: tensor<2x3x1xf8E8M0FNU>) -> tensor<2x2x2xf32> {
  // expected-error @below {{expected height of a_scale to match size 2, got 3}}
  %r = tosa.matmul_t_block_scaled %x, %s, %x, %s {block_size = BLOCK_SIZE_32} : (tensor<2x2x32xf4E2M1FN>, tensor<2x3x1xf8E8M0FNU>, tensor<2x2x32xf4E2M1FN>, tensor<2x3x1xf8E8M0FNU>) -> tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}
