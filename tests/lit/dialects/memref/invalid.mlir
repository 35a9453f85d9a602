// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  memref.alloc(%n) : memref<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 2, got 0}}
  memref.alloca() : memref<3xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{missing dimension operand for result type}}
  memref.realloc %m : memref<3xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{incorrect number of indices for load, expected 1 but got 0}}
  memref.load %m[] : memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>, %n: memref<2xf32>) {
  // expected-error @below {{requires the same shape for all operands}}
  memref.copy %m, %n : memref<3xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{with kind 'ori' expects an integer type}}
  memref.atomic_rmw ori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<3xf32>, %i: index) {
  // expected-error @below {{expected at least 7 operands}}
  memref.dma_start %m[%i], %m[%i], %i, %m[] : memref<3xf32>, memref<3xf32>, memref<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'f' does not reference a valid global memref}}
  memref.get_global @f : memref<f32>
  return
}

// -----

func.func @f(%m: memref<1x3xf32>) {
  // expected-error @below {{are cast incompatible}}
  memref.cast %m : memref<1x3xf32> to memref<1x3xf32, strided<[5, 1]>>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  memref.assume_alignment %m, 12 : memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{(mismatch of result layout)}}
  memref.subview %m[1] [2] [1] : memref<3xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 4 >= 3}}
  memref.subview %m[0] [3] [2] : memref<3xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1)}}
  memref.subview %m[0, 0] [1] [1] : memref<3xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [2] : memref<3xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @below {{collapsing non-contiguous dims}}
  memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<7xf32>) {
  // expected-error @below {{collapsed dim size (7) must equal reassociation group size (6)}}
  memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<7xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{is not equivalent to the canonical transposed input type}}
  memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %s: memref<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length}}
  memref.reshape %m(%s) : (memref<6xf32>, memref<?xi32>) -> memref<?xf32>
  return
}

// -----

// expected-error @below {{type should be static shaped memref}}
memref.global @g : memref<?xf32>
