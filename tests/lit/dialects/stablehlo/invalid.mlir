// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @shapes(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{requires operands of one shape}}
  %0 = stablehlo.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice(%a: tensor<2xf32>) {
  // expected-error @+1 {{requires a range within 0:2, not 1:3:1}}
  %0 = stablehlo.slice %a [1:3] : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @product(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{requires a result of shape [2, 2], not 'tensor<3x3xf32>'}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @gather(%a: tensor<2xf32>, %i: tensor<1xi32>) {
  // expected-error @+1 {{requires slices that are no larger than the operand}}
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 3>}> : (tensor<2xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @loop(%i: tensor<i32>) {
  // expected-error @+1 {{requires region results of [tensor<i1>], but got [tensor<i32>]}}
  %0 = stablehlo.while(%a = %i) : tensor<i32> cond {
    stablehlo.return %a : tensor<i32>
  } do {
    stablehlo.return %a : tensor<i32>
  }
  return
}

// -----

// expected-error @+1 {{expected each of the dimensions i, o, 0 once}}
#roles = #stablehlo.conv<[b, 0, f]x[0, i, i]->[b, 0, f]>
