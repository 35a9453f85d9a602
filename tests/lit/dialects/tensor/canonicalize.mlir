// RUN: pyopt %s --canonicalize | filecheck %s

// CHECK-LABEL: @cast_chains
// CHECK-NEXT: %[[CHECKED:.*]] = tensor.cast %arg0 : tensor<?x?xi8> to tensor<3x?xi8>
// CHECK-NEXT: %[[KEPT:.*]] = tensor.cast %[[CHECKED]] : tensor<3x?xi8> to tensor<?x5xi8>
// CHECK-NEXT: %[[MERGED:.*]] = tensor.cast %arg0 : tensor<?x?xi8> to tensor<3x5xi8>
// CHECK-NEXT: return %[[KEPT]], %[[MERGED]], %arg0
func.func @cast_chains(%t: tensor<?x?xi8>) -> (tensor<?x5xi8>, tensor<3x5xi8>, tensor<?x?xi8>) {
  %0 = tensor.cast %t : tensor<?x?xi8> to tensor<3x?xi8>
  %1 = tensor.cast %0 : tensor<3x?xi8> to tensor<?x5xi8>
  %2 = tensor.cast %0 : tensor<3x?xi8> to tensor<3x5xi8>
  %3 = tensor.bitcast %t : tensor<?x?xi8> to tensor<?x?xui8>
  %4 = tensor.bitcast %3 : tensor<?x?xui8> to tensor<?x?xi8>
  return %1, %2, %4 : tensor<?x5xi8>, tensor<3x5xi8>, tensor<?x?xi8>
}

// CHECK-LABEL: @sizes
// CHECK: %[[SIZE:.*]] = tensor.extract %arg2[%c0]
// CHECK-NEXT: %[[CAST:.*]] = arith.index_cast %[[SIZE]]
// CHECK-NEXT: return %arg1, %arg1, %[[CAST]], %c1
func.func @sizes(%t: tensor<8xf32>, %n: index, %shape: tensor<2xi32>, %x: f32) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %written = tensor.insert %x into %empty[%c0] : tensor<?xf32>
  %0 = tensor.dim %written, %c0 : tensor<?xf32>
  %slice = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.dim %slice, %c0 : tensor<?xf32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<8xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %2 = tensor.dim %reshaped, %c0 : tensor<?x?xf32>
  %3 = tensor.rank %t : tensor<8xf32>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @constant_sizes
// CHECK-NEXT: tensor.empty() : tensor<7x2xf32, "tag">
// CHECK-NEXT: tensor.generate {
// CHECK: } : tensor<7xindex>
// CHECK-NEXT: tensor.cast
func.func @constant_sizes(%n: index) -> (tensor<7x2xf32, "tag">, tensor<?xindex>) {
  %c7 = arith.constant 7 : index
  %0 = tensor.empty(%c7, %n) : tensor<?x?xf32, "tag">
  %1 = tensor.cast %0 : tensor<?x?xf32, "tag"> to tensor<7x2xf32, "tag">
  %2 = tensor.generate %c7 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %1, %2 : tensor<7x2xf32, "tag">, tensor<?xindex>
}

// CHECK-LABEL: @constant_elements
// CHECK-DAG: %[[DENSE:.*]] = arith.constant dense<[30, 0, 9]> : tensor<3xi32>
// CHECK-DAG: %[[SPLAT:.*]] = arith.constant dense<30> : tensor<2xi32>
// CHECK: return %[[DENSE]], %[[SPLAT]]
func.func @constant_elements() -> (tensor<3xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dense = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
  %sparse = arith.constant sparse<[[0, 1]], [9]> : tensor<2x2xi32>
  %0 = tensor.extract %dense[%c1, %c0] : tensor<2x2xi32>
  %1 = tensor.extract %sparse[%c1, %c0] : tensor<2x2xi32>
  %2 = tensor.extract %sparse[%c0, %c1] : tensor<2x2xi32>
  %3 = tensor.from_elements %0, %1, %2 : tensor<3xi32>
  %4 = tensor.splat %0 : tensor<8xi32>
  %5 = tensor.insert %0 into %4[%c1] : tensor<8xi32>
  %6 = tensor.extract_slice %5[3] [2] [1] : tensor<8xi32> to tensor<2xi32>
  return %3, %6 : tensor<3xi32>, tensor<2xi32>
}

// CHECK-LABEL: @complex_elements
// CHECK-NEXT: complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32]
// CHECK-NEXT: arith.constant dense<(3.000000e+00,4.000000e+00)> : tensor<1xcomplex<f32>>
func.func @complex_elements() -> (complex<f32>, tensor<1xcomplex<f32>>) {
  %c1 = arith.constant 1 : index
  %dense = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.extract %dense[%c1] : tensor<2xcomplex<f32>>
  %1 = tensor.from_elements %0 : tensor<1xcomplex<f32>>
  return %0, %1 : complex<f32>, tensor<1xcomplex<f32>>
}

// CHECK-LABEL: @element_origins
// CHECK: %[[SQUARE:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT: %[[NARROW:.*]] = tensor.extract %arg2[%arg0] : tensor<4xi16>
// CHECK-NEXT: %[[WIDE:.*]] = arith.index_cast %[[NARROW]]
// CHECK-NEXT: return %arg1, %arg0, %[[SQUARE]], %[[WIDE]]
func.func @element_origins(%a: index, %b: index, %t: tensor<4xi16>) -> (index, index, index, index) {
  %c1 = arith.constant 1 : index
  %pair = tensor.from_elements %a, %b : tensor<2xindex>
  %0 = tensor.extract %pair[%c1] : tensor<2xindex>
  %written = tensor.insert %a into %pair[%c1] : tensor<2xindex>
  %1 = tensor.extract %written[%c1] : tensor<2xindex>
  %squares = tensor.generate %b {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %2 = tensor.extract %squares[%a] : tensor<?xindex>
  %wide = arith.index_cast %t : tensor<4xi16> to tensor<4xindex>
  %3 = tensor.extract %wide[%a] : tensor<4xindex>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @destination_absorbs_cast
// CHECK-NEXT: tensor.insert %arg1 into %arg0[%arg2] : tensor<4xf32>
// CHECK-NEXT: tensor.cast
func.func @destination_absorbs_cast(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @slice_round_trips
// CHECK-NEXT: %[[LAST:.*]] = tensor.insert_slice %arg2 into %arg0[%arg3] [2] [1]
// CHECK-NEXT: return %[[LAST]], %arg2, %arg0, %arg0
func.func @slice_round_trips(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %i: index)
    -> (tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>) {
  %0 = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %b into %0[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.extract_slice %1[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %3 = tensor.extract_slice %t[%i] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %4 = tensor.insert_slice %3 into %t[%i] [3] [1] : tensor<3xf32> into tensor<8xf32>
  %5 = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  return %1, %2, %4, %5 : tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: @static_slices
// CHECK-NEXT: %[[PART:.*]] = tensor.extract_slice %arg0[2] [2] [2] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT: %[[WHOLE:.*]] = tensor.insert_slice %[[PART]] into %arg0[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: tensor.cast %[[WHOLE]]
func.func @static_slices(%t: tensor<8xf32>) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[%c2] [%c2] [%c2] : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %0[%c2] [%c2] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The size that becomes 1 is not the one that the slice drops.
// CHECK-LABEL: @keeps_dropped_dimension
// CHECK-NEXT: tensor.extract_slice %arg0[0, 0, 0] [1, %arg1, 1] [1, 1, 1] : tensor<4x4x4xf32> to tensor<1x?xf32>
func.func @keeps_dropped_dimension(%t: tensor<4x4x4xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<4x4x4xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @parallel_insertion
// CHECK: %[[PART:.*]] = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: scf.forall.in_parallel
// CHECK-NEXT: tensor.parallel_insert_slice %[[PART]] into %{{.*}} [2] [1]
func.func @parallel_insertion(%t: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @reshapes
// CHECK-NEXT: tensor.splat %arg1 : tensor<2x3xf32>
// CHECK-NEXT: %[[FLAT:.*]] = tensor.collapse_shape %arg0 {{.*}} : tensor<2x6xf32> into tensor<12xf32>
// CHECK-NEXT: tensor.cast %[[FLAT]]
// CHECK-NEXT: %[[SPLIT:.*]] = tensor.expand_shape %arg0 {{.*}} output_shape [2, 2, 3]
// CHECK-NEXT: tensor.cast %[[SPLIT]]
func.func @reshapes(%t: tensor<2x6xf32>, %x: f32) -> (tensor<2x3xf32>, tensor<?xf32>, tensor<2x?x3xf32>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.splat %x : tensor<6xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %2 = tensor.cast %t : tensor<2x6xf32> to tensor<2x?xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %4 = tensor.expand_shape %2 [[0], [1, 2]] output_shape [2, %c2, 3] : tensor<2x?xf32> into tensor<2x?x3xf32>
  return %1, %3, %4 : tensor<2x3xf32>, tensor<?xf32>, tensor<2x?x3xf32>
}

// CHECK-LABEL: @reshape_to_own_shape
// CHECK-NEXT: return %arg0
func.func @reshape_to_own_shape(%t: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %rows = tensor.dim %t, %c0 : tensor<?x3xf32>
  %shape = tensor.from_elements %rows, %c3 : tensor<2xindex>
  %0 = tensor.reshape %t(%shape) : (tensor<?x3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @concat_shares_sizes
// CHECK-NEXT: tensor.cast %arg1 : tensor<1x?xf32> to tensor<1x3xf32>
// CHECK-NEXT: tensor.concat {{.*}} -> tensor<3x3xf32>
// CHECK-NEXT: tensor.cast
func.func @concat_shares_sizes(%a: tensor<2x3xf32>, %b: tensor<1x?xf32>) -> tensor<?x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @pads_merge
// CHECK-NEXT: tensor.pad %arg0 low[3] high[4]
// CHECK: } {note} : tensor<5xf32> to tensor<12xf32>
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: return
func.func @pads_merge(%t: tensor<5xf32>, %x: f32) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %t low[%c2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[4] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } {note} : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @zero_pads
// CHECK-NEXT: tensor.pad %arg0 nofold
func.func @zero_pads(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %0 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @pads_of_rows_then_columns
// CHECK: %[[TILE:.*]] = tensor.extract_slice %arg0[3, 5] [%arg1, %arg2] [1, 1]
// CHECK-NEXT: tensor.pad %[[TILE]] low[0, 0] high[%arg2, %arg1]
func.func @pads_of_rows_then_columns(%t: tensor<20x20xi32>, %m: index, %n: index) -> tensor<6x7xi32> {
  %zero = arith.constant 0 : i32
  %0 = tensor.extract_slice %t[3, 0] [%m, 20] [1, 1] : tensor<20x20xi32> to tensor<?x20xi32>
  %1 = tensor.pad %0 low[0, 0] high[%n, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<?x20xi32> to tensor<6x20xi32>
  %2 = tensor.extract_slice %1[0, 5] [6, %n] [1, 1] : tensor<6x20xi32> to tensor<6x?xi32>
  %3 = tensor.pad %2 low[0, 0] high[0, %m] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<6x?xi32> to tensor<6x7xi32>
  return %3 : tensor<6x7xi32>
}
