// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{are cast incompatible}}
  tensor.cast %v : tensor<6xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{are cast incompatible}}
  tensor.bitcast %v : tensor<6xf32> to tensor<6xi16>
  return
}

// -----

func.func @f(%i: index, %z: tensor<f32>) {
  // expected-error @below {{must be non-0-ranked or unranked tensor}}
  tensor.dim %z, %i : tensor<f32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32, %i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  tensor.splat %x[%i] : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'result' must be statically shaped}}
  tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{got 1 operands and 3 types}}
  tensor.from_elements %x : tensor<3xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{operand types match result element type}}
  "tensor.from_elements"(%i) : (index) -> tensor<1xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>, %i: index) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  tensor.extract %m[%i] : tensor<2x3xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %x: f32) {
  // expected-error @below {{incorrect number of indices}}
  tensor.insert %x into %v[] : tensor<6xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{one body argument per input dimension}}
  tensor.generate {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{of the tensor element type}}
  tensor.generate {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<2xi32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expects parent op to be one of 'tensor.generate, tensor.pad'}}
  tensor.yield %x : f32
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>, %at: tensor<4x1xindex>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  tensor.gather %m[%at] gather_dims([2]) : (tensor<2x3xf32>, tensor<4x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>, %at: tensor<4x1xindex>) {
  // expected-error @below {{expected 'tensor<4x1x3xf32>' or its rank-reduced variant 'tensor<4x3xf32>'}}
  tensor.gather %m[%at] gather_dims([0]) : (tensor<2x3xf32>, tensor<4x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %at: tensor<4x1xindex>) {
  // expected-error @below {{requires 'unique' attribute}}
  tensor.scatter %v into %v[%at] scatter_dims([0]) : (tensor<6xf32>, tensor<6xf32>, tensor<4x1xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{expected type to be 'tensor<2xf32>' or a rank-reduced version}}
  tensor.extract_slice %v[0] [2] [1] : tensor<6xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  tensor.extract_slice %v[0] [2] [1] : tensor<6xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %m: tensor<2x3xf32>) {
  // expected-error @below {{expected rank to be smaller or equal}}
  tensor.insert_slice %m into %v[0] [6] [1] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{runs out-of-bounds: 6 >= 6}}
  tensor.insert_slice %v into %v[1] [6] [1] : tensor<6xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{expected InParallelOpInterface parent}}
  tensor.parallel_insert_slice %v into %v[0] [6] [1] : tensor<6xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %s: tensor<2xi32>) {
  // expected-error @below {{same number of elements}}
  tensor.reshape %v(%s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %s: tensor<2xi32>) {
  // expected-error @below {{differs from the result's tensor rank}}
  tensor.reshape %v(%s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 8}}
  tensor.expand_shape %v [[0, 1]] output_shape [2, 4] : tensor<6xf32> into tensor<2x4xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{output rank (2) but found 1 inputs}}
  tensor.expand_shape %v [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %i: index) {
  // expected-error @below {{to be dynamic since}}
  tensor.expand_shape %v [[0, 1]] output_shape [%i, 3] : tensor<6xf32> into tensor<?x3xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{map #0 to be valid and contiguous}}
  tensor.collapse_shape %m [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{must not be empty}}
  tensor.collapse_shape %m [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<6xf32>'}}
  tensor.collapse_shape %m [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires at least one input}}
  tensor.concat dim(0) : () -> tensor<1xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{dim must be less than the tensor rank}}
  tensor.concat dim(1) %v : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{does not match inferred shape 'tensor<12xf32>'}}
  tensor.concat dim(0) %v, %v : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %x: f32) {
  // expected-error @below {{does not match the inferred type 'tensor<9xf32>'}}
  tensor.pad %v low[1] high[2] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %x: f32) {
  // expected-error @below {{failed to infer expectedType}}
  tensor.pad %v low[1, 1] high[2] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<9xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>, %x: f32) {
  // expected-error @below {{expected the block to have 2 arguments}}
  tensor.pad %m low[0, 0] high[0, 0] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<2x3xf32>
  return
}
