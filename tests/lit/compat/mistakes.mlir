// A mistake is reported against the syntax that was meant, and is not taken for age.
// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @current(%v: vector<4xf32>) {
  // expected-error @+1 {{expected 'from'}}
  %0 = vector.extract %v[0] : f32 into vector<4xf32>
}

// -----

func.func @removed(%x: f32) {
  // expected-error @+1 {{custom op 'vector.splat' invalid kind of type specified}}
  %0 = vector.splat %x : f32
}

// -----

func.func @ambiguous(%t: tensor<?xf32>) {
  // expected-warning @+2 {{this is an older syntax of 'tensor.expand_shape'}}
  // expected-error @+1 {{needs an 'output_shape': a group has several dynamic sizes}}
  %0 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x?xf32>
  return
}

// -----

func.func @incomplete(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{requires attribute 'in_bounds'}}
  %0 = "vector.transfer_read"(%m, %x) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, permutation_map = affine_map<() -> ()>}> : (memref<f32>, f32) -> vector<f32>
  return
}

// -----

llvm.func @variable(%x: i32, %poison: i1) {
  // expected-error @+1 {{needs a constant for 'is_zero_poison'}}
  %0 = "llvm.intr.ctlz"(%x, %poison) : (i32, i1) -> i32
  llvm.return
}
