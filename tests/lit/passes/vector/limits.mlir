// RUN: pyopt %s --split-input-file --verify-diagnostics --lower-vector-multi-reduction \
// RUN:   --convert-vector-to-scf=full-unroll --convert-vector-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-math-to-libm

!huge = vector<1000x1000x1000x4xf32>
func.func @elementwise(%v: !huge) -> !huge {
  // expected-error @below {{would unroll its vectors into 1000000000 pieces, and the limit is 100000}}
  %sum = arith.addf %v, %v : !huge
  return %sum : !huge
}

// -----

func.func @transpose(%v: vector<999x999xf32>) -> vector<999x999xf32> {
  // expected-error @below {{into 998001 pieces}}
  %new = vector.transpose %v, [1, 0] : vector<999x999xf32> to vector<999x999xf32>
  return %new : vector<999x999xf32>
}

// -----

func.func @transfer(%v: vector<99x99x99x4xf32>, %m: memref<?x?x?x?xf32>, %i: index) {
  // expected-error @below {{into 970299 pieces}}
  vector.transfer_write %v, %m[%i, %i, %i, %i] : vector<99x99x99x4xf32>, memref<?x?x?x?xf32>
  return
}

// -----

func.func @lane_numbers(%m: memref<?xf32>, %i: index, %x: f32) -> vector<1000000000xf32> {
  // expected-error @below {{into 1000000000 pieces}}
  %v = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<1000000000xf32>
  return %v : vector<1000000000xf32>
}

// -----

func.func @reduction(%v: vector<999x999x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  // expected-error @below {{into 998001 pieces}}
  %sum = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<999x999x4xf32> to vector<4xf32>
  return %sum : vector<4xf32>
}

// -----

func.func @calls(%v: vector<999x999xf32>) -> vector<999x999xf32> {
  // expected-error @below {{into 998001 pieces}}
  %new = math.tan %v : vector<999x999xf32>
  return %new : vector<999x999xf32>
}
