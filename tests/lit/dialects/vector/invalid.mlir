// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{dimension mismatch (4 vs. 3)}}
  vector.broadcast %v : vector<4xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%z: vector<[4]xf32>) {
  // expected-error @below {{dimension mismatch ([4] vs. 4)}}
  vector.broadcast %z : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{source rank higher than destination rank}}
  vector.broadcast %m : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{failed to verify that source operand and result have same element type}}
  vector.broadcast %s : f32 to vector<4xi32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  vector.extract %m[2] : vector<4xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute of rank no greater than vector rank}}
  vector.extract %m[0, 0, 0] : f32 from vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the result type}}
  vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @f(%s: f32, %m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute rank to match the dest vector rank}}
  vector.insert %s, %m [0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute rank + source rank to match dest vector rank}}
  vector.insert %v, %m [0, 0] : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute #1 to be a non-negative integer smaller than the corresponding dest vector dimension}}
  vector.insert %v, %m [-2] : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{rank mismatch}}
  vector.shuffle %v, %m [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{mask index #2 out of range}}
  vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{failed to verify that type of 'result' is double the width of the inputs}}
  vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  vector.deinterleave %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{has different number of elements at source (8) and result (4)}}
  vector.shape_cast %m : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%z: vector<[4]xf32>) {
  // expected-error @below {{has different number of scalable dims at source (1) and result (0)}}
  vector.shape_cast %z : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{source/result bitwidth of the minor 1-D vectors must be equal}}
  vector.bitcast %v : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{duplicate position index: 0}}
  vector.transpose %m, [0, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{dimension size mismatch at: 1}}
  vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected strides to be confined to [1, 2)}}
  vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%z: vector<[4]xf32>) {
  // expected-error @below {{expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  vector.extract_strided_slice %z {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 5)}}
  vector.insert_strided_slice %v, %m {offsets = [0, 1], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %z: vector<[4]xf32>) {
  // expected-error @below {{mismatching scalable flags (at source vector idx=0)}}
  vector.insert_strided_slice %v, %z {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %z: vector<[4]xf32>) {
  // expected-error @below {{failed to verify that position is a multiple of the source length.}}
  vector.scalable.insert %v, %z[2] : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{operand #0 must be  of ranks 1, but got 'vector<4xf32>'}}
  vector.scalable.extract %v[0] : vector<4xf32> from vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{unsupported reduction rank: 2}}
  vector.reduction <add>, %m : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{unsupported reduction type ''f32'' for kind 'xor'}}
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{destination type 'vector<4xf32>' is incompatible with source type 'vector<2x4xf32>'}}
  vector.multi_reduction <add>, %m, %v [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{incompatible input/initial value shapes}}
  vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{unsupported reduction type 'f32' for kind 'xor'}}
  vector.scan <xor>, %m, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expected 1-d vector for operand #1}}
  vector.outerproduct %m, %v : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%z: vector<[4]xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expected either both or only #2 operand dim to be scalable}}
  vector.outerproduct %z, %v : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: f32) {
  // expected-error @below {{expected at least one contracting dimension pair}}
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: f32) {
  // expected-error @below {{unexpected iterator_type (window)}}
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["window"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: f32) {
  // expected-error @below {{expected indexing map 2 to have 0 number of outputs}}
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: f32) {
  // expected-error @below {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0, d0))}}
  vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "parallel"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{array attr of size out of bounds of vector result dimension size}}
  vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{only supports 'none set' or 'all set' scalable dimensions}}
  vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{must specify an operand for each result vector dimension}}
  vector.create_mask %i : vector<2x2xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{expects a MaskableOpInterface within the mask region}}
  vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expects a 'vector<2x4xi1>' mask for the maskable operation}}
  vector.mask %k { vector.multi_reduction <add>, %m, %v [0] : vector<2x4xf32> to vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %s: f32, %v: vector<4xf32>) {
  // expected-error @below {{doesn't expect a passthru argument for this maskable operation}}
  vector.mask %k, %s { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%o: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  vector.load %o[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index) {
  // expected-error @below {{destination memref has lower rank than the result vector}}
  vector.load %b[%i] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index) {
  // expected-error @below {{'vector.load' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  vector.load %b[%i] {alignment = 3} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%n: vector<4xi32>, %b: memref<8xf32>, %i: index) {
  // expected-error @below {{base and valueToStore element type should match}}
  vector.store %n, %b[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %k: vector<4xi1>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected valueToStore shape to match mask shape}}
  vector.maskedstore %b[%i], %k, %m : memref<8xf32>, vector<4xi1>, vector<2x4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %k: vector<4xi1>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected pass_thru of same type as result type}}
  vector.expandload %b[%i], %k, %m : memref<8xf32>, vector<4xi1>, vector<2x4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%g: memref<8x8xf32>, %i: index, %n: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{requires 2 indices}}
  vector.gather %g[%i] [%n], %k, %v : memref<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>) {
  // expected-error @below {{expects concatenated result and operand shapes to be equal: 'memref<vector<4xf32>>'}}
  vector.type_cast %b : memref<8xf32> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %s: f32) {
  // expected-error @below {{expected a custom permutation_map when rank(source) != rank(destination)}}
  vector.transfer_read %b[%i], %s : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %s: f32) {
  // expected-error @below {{requires two types}}
  vector.transfer_read %b[%i], %s : memref<8xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %s: f32) {
  // expected-error @below {{requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  vector.transfer_read %b[%i], %s : memref<8xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %i: index, %s: f32) {
  // expected-error @below {{expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 2}}
  vector.transfer_read %b[%i], %s {in_bounds = [true, true]} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%t: tensor<8x8xf32>, %i: index, %s: f32) {
  // expected-error @below {{requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  vector.transfer_read %t[%i, %i], %s {permutation_map = affine_map<(i, j) -> (i + j)>} : tensor<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%t: tensor<8x8xf32>, %i: index, %s: f32) {
  // expected-error @below {{requires a permutation_map that is a permutation (found one dim used more than once)}}
  vector.transfer_read %t[%i, %i], %s {permutation_map = affine_map<(i, j) -> (i, i)>} : tensor<8x8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %b: memref<8xf32>, %i: index) {
  // expected-error @below {{should not have broadcast dimensions}}
  vector.transfer_write %v, %b[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %s : f32 str "both"
  return
}
