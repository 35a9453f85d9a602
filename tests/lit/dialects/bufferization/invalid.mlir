// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @f(%d: tensor<?xf32>, %i: index) {
  // expected-error @below {{dynamic sizes not needed when copying}}
  bufferization.alloc_tensor(%i) copy(%d) : tensor<?xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{specified tensor and buffer types match}}
  bufferization.to_buffer %v : tensor<6xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%b: memref<6xf32>) {
  // expected-error @below {{element types do not match}}
  // expected-error @below {{specified tensor and buffer types match}}
  bufferization.to_tensor %b : memref<6xf32> to tensor<6xi32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %b: memref<6xf32>) {
  // expected-error @below {{'writable' must be specified if and only if}}
  bufferization.materialize_in_destination %v in %b : (tensor<6xf32>, memref<6xf32>) -> ()
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{'restrict' is valid only for memref}}
  bufferization.materialize_in_destination %v in restrict %v : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{implies exactly one tensor result}}
  bufferization.materialize_in_destination %v in %v : (tensor<6xf32>, tensor<6xf32>) -> ()
  return
}

// -----

func.func @f(%v: tensor<6xf32>, %m: tensor<2x3xf32>) {
  // expected-error @below {{rank mismatch}}
  bufferization.materialize_in_destination %m in %v : (tensor<2x3xf32>, tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%b: memref<6xf32>, %c: i1) {
  // expected-error @below {{same number of conditions as memrefs}}
  bufferization.dealloc (%b : memref<6xf32>) if (%c, %c)
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{only on ops that have an allocation}}
  tensor.rank %v {bufferization.manual_deallocation} : tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<6xf32>) {
  // expected-error @below {{not supported as an op attribute}}
  tensor.rank %v {bufferization.eager} : tensor<6xf32>
  return
}

// -----

// expected-error @below {{'bufferization.writable' is invalid on external functions}}
func.func private @f(tensor<2xf32> {bufferization.writable = true})

// -----

// expected-error @below {{invalid value for 'bufferization.access'}}
func.func private @f(tensor<2xf32> {bufferization.access = "append"})
