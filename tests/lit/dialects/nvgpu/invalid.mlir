// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%a: vector<2x2xf16>) {
  // expected-error @+1 {{expected 256 warp-wide matrix A elements}}
  %d = nvgpu.mma.sync(%a, %a, %a) {mmaShape = [16, 8, 16]} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----

func.func @f(%m: memref<8x8xf16>, %i: index) {
  // expected-error @+1 {{srcMemref must have a memory space attribute}}
  %a = nvgpu.ldmatrix %m[%i, %i] {transpose = false, numTiles = 1 : i32} : memref<8x8xf16> -> vector<1x2xf16>
  return
}

// -----

func.func @f(%s: memref<8xf32>, %d: memref<8xf32, 3>, %i: index) {
  // expected-error @+1 {{But copy elements could be one of 1, 2, 4.}}
  %0 = nvgpu.device_async_copy %s[%i], %d[%i], 3 : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----

// expected-error @+1 {{custom op 'nvgpu.rcp' is unknown}}
nvgpu.rcp
