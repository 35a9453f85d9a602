// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_lane(
// CHECK-NEXT: %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
// CHECK-NEXT: %1 = arith.mulf %0, %arg1 : f32
// CHECK-NEXT: return %1 : f32
func.func @one_lane(%v: vector<1xf32>, %acc: f32) -> f32 {
  %0 = vector.reduction <mul>, %v, %acc : vector<1xf32> into f32
  return %0 : f32
}

// CHECK-LABEL: @steps_below(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: %cst_0 = arith.constant dense<3> : vector<4xindex>
// CHECK-NEXT: %0 = vector.step : vector<4xindex>
// CHECK-NEXT: %1 = arith.cmpi ult, %0, %cst_0 : vector<4xindex>
// CHECK-NEXT: return %cst, %1 : vector<4xi1>, vector<4xi1>
func.func @steps_below() -> (vector<4xi1>, vector<4xi1>) {
  %step = vector.step : vector<4xindex>
  %four = arith.constant dense<4> : vector<4xindex>
  %three = arith.constant dense<3> : vector<4xindex>
  %0 = arith.cmpi ult, %step, %four : vector<4xindex>
  %1 = arith.cmpi ult, %step, %three : vector<4xindex>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: @broadcasts(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2xf32> to vector<5x3x2xf32>
// CHECK-NEXT: %1 = vector.broadcast %arg0 : vector<2xf32> to vector<3x2xf32>
// CHECK-NEXT: %2:2 = vector.to_elements %arg0 : vector<2xf32>
// CHECK-NEXT: return %0, %1, %2#1, %2#0 : vector<5x3x2xf32>, vector<3x2xf32>, f32, f32
func.func @broadcasts(%v: vector<2xf32>) -> (vector<5x3x2xf32>, vector<3x2xf32>, f32, f32) {
  %rows = vector.broadcast %v : vector<2xf32> to vector<3x2xf32>
  %0 = vector.broadcast %rows : vector<3x2xf32> to vector<5x3x2xf32>
  %1 = vector.extract %0[4] : vector<3x2xf32> from vector<5x3x2xf32>
  %2:6 = vector.to_elements %rows : vector<3x2xf32>
  return %0, %1, %2#3, %2#4 : vector<5x3x2xf32>, vector<3x2xf32>, f32, f32
}

// CHECK-LABEL: @everything_extracted(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<3x2xf32> to vector<2x3xf32>
// CHECK-NEXT: return %0 : vector<2x3xf32>
func.func @everything_extracted(%v: vector<3x2xf32>) -> vector<2x3xf32> {
  %0 = vector.shape_cast %v : vector<3x2xf32> to vector<1x2x3xf32>
  %1 = vector.extract %0[0] : vector<2x3xf32> from vector<1x2x3xf32>
  return %1 : vector<2x3xf32>
}

// CHECK-LABEL: @from_elements(
// CHECK-NEXT: %0 = vector.from_elements %arg2, %arg3 : vector<2xf32>
// CHECK-NEXT: %1 = vector.from_elements %arg0, %arg2, %arg1, %arg3 : vector<2x2xf32>
// CHECK-NEXT: return %0, %1, %arg2 : vector<2xf32>, vector<2x2xf32>, f32
func.func @from_elements(%a: f32, %b: f32, %c: f32, %d: f32) -> (vector<2xf32>, vector<2x2xf32>, f32) {
  %square = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
  %0 = vector.extract %square[1] : vector<2xf32> from vector<2x2xf32>
  %1 = vector.transpose %square, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %2:4 = vector.to_elements %square : vector<2x2xf32>
  return %0, %1, %2#2 : vector<2xf32>, vector<2x2xf32>, f32
}

// CHECK-LABEL: @reassembled(
// CHECK-NEXT: %0 = vector.extract %arg0[2] : vector<2xf32> from vector<3x2xf32>
// CHECK-NEXT: %1 = vector.shape_cast %0 : vector<2xf32> to vector<2x1xf32>
// CHECK-NEXT: return %1, %arg1 : vector<2x1xf32>, vector<2xf32>
func.func @reassembled(%v: vector<3x2xf32>, %w: vector<2xf32>) -> (vector<2x1xf32>, vector<2xf32>) {
  %a = vector.extract %v[2, 0] : f32 from vector<3x2xf32>
  %b = vector.extract %v[2, 1] : f32 from vector<3x2xf32>
  %0 = vector.from_elements %a, %b : vector<2x1xf32>
  %lanes:2 = vector.to_elements %w : vector<2xf32>
  %1 = vector.from_elements %lanes#0, %lanes#1 : vector<2xf32>
  return %0, %1 : vector<2x1xf32>, vector<2xf32>
}

// CHECK-LABEL: @everything_inserted(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2xf32> to vector<1x2xf32>
// CHECK-NEXT: return %0 : vector<1x2xf32>
func.func @everything_inserted(%v: vector<2xf32>, %dest: vector<1x2xf32>) -> vector<1x2xf32> {
  %0 = vector.insert %v, %dest[0] : vector<2xf32> into vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

// CHECK-LABEL: @splats(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : f32 to vector<3x2xf32>
// CHECK-NEXT: %1 = vector.broadcast %arg0 : f32 to vector<3x2xf32>
// CHECK-NEXT: %2 = vector.broadcast %arg0 : f32 to vector<3xf32>
// CHECK-NEXT: return %1, %0, %2 : vector<3x2xf32>, vector<3x2xf32>, vector<3xf32>
func.func @splats(%x: f32) -> (vector<3x2xf32>, vector<3x2xf32>, vector<3xf32>) {
  %row = vector.broadcast %x : f32 to vector<2xf32>
  %rows = vector.broadcast %x : f32 to vector<3x2xf32>
  %0 = vector.insert %row, %rows[1] : vector<2xf32> into vector<3x2xf32>
  %1 = vector.insert_strided_slice %row, %rows {offsets = [2, 0], strides = [1]} : vector<2xf32> into vector<3x2xf32>
  %2 = vector.shuffle %row, %row [3, 0, 1] : vector<2xf32>, vector<2xf32>
  return %0, %1, %2 : vector<3x2xf32>, vector<3x2xf32>, vector<3xf32>
}

// CHECK-LABEL: @shuffle_of_0d(
// CHECK-NEXT: %0 = vector.broadcast %arg1 : vector<f32> to vector<1xf32>
// CHECK-NEXT: return %0 : vector<1xf32>
func.func @shuffle_of_0d(%a: vector<f32>, %b: vector<f32>) -> vector<1xf32> {
  %0 = vector.shuffle %a, %b [1] : vector<f32>, vector<f32>
  return %0 : vector<1xf32>
}

// CHECK-LABEL: @transposes(
// CHECK-NEXT: %cst = arith.constant dense<7> : vector<3x2xi8>
// CHECK-NEXT: %0 = vector.transpose %arg0, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
// CHECK-NEXT: %1 = vector.shape_cast %arg1 : vector<6xf32> to vector<2x3x1xf32>
// CHECK-NEXT: %2 = vector.broadcast %arg1 : vector<6xf32> to vector<4x2x6xf32>
// CHECK-NEXT: return %0, %1, %2, %cst : vector<4x3x2xf32>, vector<2x3x1xf32>, vector<4x2x6xf32>, vector<3x2xi8>
func.func @transposes(%v: vector<2x3x4xf32>, %w: vector<6xf32>) -> (vector<4x3x2xf32>, vector<2x3x1xf32>, vector<4x2x6xf32>, vector<3x2xi8>) {
  %rotated = vector.transpose %v, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %0 = vector.transpose %rotated, [1, 0, 2] : vector<3x4x2xf32> to vector<4x3x2xf32>
  %cast = vector.shape_cast %w : vector<6xf32> to vector<2x1x3xf32>
  %1 = vector.transpose %cast, [0, 2, 1] : vector<2x1x3xf32> to vector<2x3x1xf32>
  %wide = vector.broadcast %w : vector<6xf32> to vector<2x4x6xf32>
  %2 = vector.transpose %wide, [1, 0, 2] : vector<2x4x6xf32> to vector<4x2x6xf32>
  %splat = arith.constant dense<7> : vector<2x3xi8>
  %3 = vector.transpose %splat, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  return %0, %1, %2, %3 : vector<4x3x2xf32>, vector<2x3x1xf32>, vector<4x2x6xf32>, vector<3x2xi8>
}

// CHECK-LABEL: @slices(
// CHECK-NEXT: %cst = arith.constant dense<[1, 8, 9, 4]> : vector<4xi8>
// CHECK-NEXT: %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// CHECK-NEXT: %1 = vector.broadcast %0 : vector<2xf32> to vector<2x2xf32>
// CHECK-NEXT: %2 = vector.extract %arg1[2] : vector<4xf32> from vector<3x4xf32>
// CHECK-NEXT: %3 = vector.shape_cast %2 : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: return %1, %3, %cst : vector<2x2xf32>, vector<1x4xf32>, vector<4xi8>
func.func @slices(%v: vector<4xf32>, %w: vector<3x4xf32>) -> (vector<2x2xf32>, vector<1x4xf32>, vector<4xi8>) {
  %rows = vector.broadcast %v : vector<4xf32> to vector<3x4xf32>
  %0 = vector.extract_strided_slice %rows {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xf32> to vector<2x2xf32>
  %1 = vector.extract_strided_slice %w {offsets = [2, 0], sizes = [1, 4], strides = [1, 1]} : vector<3x4xf32> to vector<1x4xf32>
  %part = arith.constant dense<[8, 9]> : vector<2xi8>
  %whole = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %2 = vector.insert_strided_slice %part, %whole {offsets = [1], strides = [1]} : vector<2xi8> into vector<4xi8>
  return %0, %1, %2 : vector<2x2xf32>, vector<1x4xf32>, vector<4xi8>
}

// CHECK-LABEL: @nothing_moves(
// CHECK-NEXT: %0 = vector.broadcast %arg2 : f32 to vector<2xf32>
// CHECK-NEXT: return %arg0, %arg1, %arg0, %0 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<2xf32>
func.func @nothing_moves(%v: vector<4xf32>, %w: vector<4xf32>, %x: f32) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<2xf32>) {
  %square = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  %0 = vector.shape_cast %square : vector<2x2xf32> to vector<4xf32>
  %1 = vector.shuffle %v, %w [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
  %2 = vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<4xf32> into vector<4xf32>
  %3 = vector.from_elements %x, %x : vector<2xf32>
  return %0, %1, %2, %3 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<2xf32>
}
