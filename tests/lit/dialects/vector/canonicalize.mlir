// RUN: pyopt %s --canonicalize | filecheck %s

// CHECK-LABEL: @extract_through_insert_and_transpose
// CHECK-NEXT: %0 = vector.extract %arg0[2] : f32 from vector<3xf32>
// CHECK-NEXT: return %0
func.func @extract_through_insert_and_transpose(%row: vector<3xf32>, %m: vector<2x3xf32>, %s: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %0 = vector.insert %row, %m [1] : vector<3xf32> into vector<2x3xf32>
  %1 = vector.insert %s, %0 [0, 2] : f32 into vector<2x3xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %3 = vector.extract %2[%c2, 1] : f32 from vector<3x2xf32>
  return %3 : f32
}

// CHECK-LABEL: @extract_through_reshaping
// CHECK-NEXT: %0 = vector.extract %arg0[7] : i8 from vector<12xi8>
// CHECK-NEXT: return %0
func.func @extract_through_reshaping(%v: vector<12xi8>) -> i8 {
  %0 = vector.shape_cast %v : vector<12xi8> to vector<3x4xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 1], sizes = [2, 3], strides = [1, 1]} : vector<3x4xi8> to vector<2x3xi8>
  %2 = vector.broadcast %1 : vector<2x3xi8> to vector<5x2x3xi8>
  %3 = vector.extract %2[4, 0, 2] : i8 from vector<5x2x3xi8>
  return %3 : i8
}

// CHECK-LABEL: @constants
// CHECK-NEXT: dense<{{\[\[}}2, 3], [9, 6]]> : vector<2x2xi32>
// CHECK-NEXT: return
func.func @constants() -> vector<2x2xi32> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %c9 = arith.constant 9 : i32
  %0 = vector.insert %c9, %m [1, 1] : i32 into vector<2x3xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// CHECK-LABEL: @huge_splat_is_not_written_out
// CHECK: vector.insert %{{.*}} [7] : i32 into vector<4000000000xi32>
func.func @huge_splat_is_not_written_out() -> vector<4000000000xi32> {
  %zeros = arith.constant dense<0> : vector<4000000000xi32>
  %c1 = arith.constant 1 : i32
  %0 = vector.insert %c1, %zeros [7] : i32 into vector<4000000000xi32>
  return %0 : vector<4000000000xi32>
}

// CHECK-LABEL: @bitcast_of_splat
// CHECK-NEXT: dense<-32640> : vector<2xi16>
func.func @bitcast_of_splat() -> vector<2xi16> {
  %bytes = arith.constant dense<-128> : vector<4xi8>
  %0 = vector.bitcast %bytes : vector<4xi8> to vector<2xi16>
  return %0 : vector<2xi16>
}

// CHECK-LABEL: @inserts_cover_the_vector
// CHECK-NEXT: vector.from_elements %arg1, %arg0 : vector<2xf32>
func.func @inserts_cover_the_vector(%a: f32, %b: f32, %v: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.insert %a, %v [1] : f32 into vector<2xf32>
  %1 = vector.insert %b, %0 [0] : f32 into vector<2xf32>
  return %1 : vector<2xf32>
}

// CHECK-LABEL: @shuffle_interleaves
// CHECK-NEXT: vector.interleave %arg0, %arg1
func.func @shuffle_interleaves(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %0 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  return %0 : vector<4xi8>
}

// CHECK-LABEL: @shape_cast_of_broadcast
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2x1xi8> to vector<2x4xi8>
// CHECK-NEXT: %1 = vector.shape_cast %0
// CHECK-NEXT: %2 = vector.broadcast %arg0 : vector<2x1xi8> to vector<1x2x4xi8>
func.func @shape_cast_of_broadcast(%v: vector<2x1xi8>) -> (vector<2x2x2xi8>, vector<1x2x4xi8>) {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x4xi8>
  %reordered = vector.shape_cast %0 : vector<2x4xi8> to vector<2x2x2xi8>
  %same_order = vector.shape_cast %0 : vector<2x4xi8> to vector<1x2x4xi8>
  return %reordered, %same_order : vector<2x2x2xi8>, vector<1x2x4xi8>
}

// CHECK-LABEL: @slice_overlaps_the_start_of_an_insert
// CHECK: vector.extract_strided_slice %1
func.func @slice_overlaps_the_start_of_an_insert(%a: vector<4xi8>, %b: vector<2xi8>, %v: vector<8xi8>) -> vector<3xi8> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xi8> into vector<8xi8>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
  %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [3], strides = [1]} : vector<8xi8> to vector<3xi8>
  return %2 : vector<3xi8>
}

// CHECK-LABEL: @masks
// CHECK-DAG: dense<true> : vector<[4]xi1>
// CHECK-DAG: vector.constant_mask [3, 1] : vector<3x2xi1>
func.func @masks() -> (vector<3x2xi1>, vector<[4]xi1>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = vector.create_mask %c1, %c4 : vector<2x3xi1>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  %vscale = vector.vscale
  %length = arith.muli %vscale, %c4 : index
  %2 = vector.create_mask %length : vector<[4]xi1>
  return %1, %2 : vector<3x2xi1>, vector<[4]xi1>
}

// CHECK-LABEL: @full_masks_go
// CHECK-NEXT: %0 = vector.load %arg0[%arg1]
// CHECK-NEXT: {{^ *}}vector.transfer_write %0, %arg0[%arg1] :
// CHECK-NEXT: return
func.func @full_masks_go(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %lanes = vector.step : vector<4xindex>
  %0 = vector.gather %m[%i] [%lanes], %all, %v : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.mask %all { vector.transfer_write %0, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// CHECK-LABEL: @masked_unit_reduction_keeps_the_accumulator
// CHECK: %[[SUM:.*]] = arith.addf %arg1,
// CHECK-NEXT: arith.select %{{.*}}, %[[SUM]], %arg1
func.func @masked_unit_reduction_keeps_the_accumulator(%v: vector<3x1xf32>, %acc: vector<3xf32>, %mask: vector<3x1xi1>) -> vector<3xf32> {
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<3x1xf32> to vector<3xf32> } : vector<3x1xi1> -> vector<3xf32>
  return %0 : vector<3xf32>
}

#each = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>

// CHECK-LABEL: @add_joins_only_a_summing_contraction
// CHECK: kind<add>} %arg0, %arg0, %arg1
// CHECK-NEXT: kind<maxsi>} %arg0, %arg0, %c0_i32
// CHECK-NEXT: arith.addi
func.func @add_joins_only_a_summing_contraction(%v: vector<4xi32>, %s: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %dot = vector.contract {indexing_maps = [#each, #each, #none], iterator_types = ["reduction"]} %v, %v, %zero : vector<4xi32>, vector<4xi32> into i32
  %0 = arith.addi %s, %dot : i32
  %max = vector.contract {indexing_maps = [#each, #each, #none], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %v, %v, %zero : vector<4xi32>, vector<4xi32> into i32
  %1 = arith.addi %s, %max : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @scalable_lengths_are_unknown
// CHECK: arith.cmpi ult, %{{.*}} : vector<[4]xindex>
// CHECK-NEXT: vector.transfer_read %arg0[%c0], %arg1 : memref<4xf32>, vector<[4]xf32>
// CHECK-NEXT: vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
func.func @scalable_lengths_are_unknown(%m: memref<4xf32>, %pad: f32) -> (vector<[4]xi1>, vector<[4]xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %four = arith.constant dense<4> : vector<[4]xindex>
  %lanes = vector.step : vector<[4]xindex>
  %0 = arith.cmpi ult, %lanes, %four : vector<[4]xindex>
  %1 = vector.transfer_read %m[%c0], %pad : memref<4xf32>, vector<[4]xf32>
  %2 = vector.transfer_read %m[%c0], %pad : memref<4xf32>, vector<4xf32>
  return %0, %1, %2 : vector<[4]xi1>, vector<[4]xf32>, vector<4xf32>
}

// CHECK-LABEL: @read_past_a_disjoint_write
// CHECK-NEXT: return %arg1
func.func @read_past_a_disjoint_write(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c4] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%c0], %pad : tensor<8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

#column = affine_map<(i, j) -> (i)>

// CHECK-LABEL: @columns_overlap
// CHECK: vector.transfer_read %1
func.func @columns_overlap(%t: tensor<8x8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %a, %t[%c0, %c0] {permutation_map = #column} : vector<4xf32>, tensor<8x8xf32>
  %1 = vector.transfer_write %b, %0[%c1, %c0] {permutation_map = #column} : vector<4xf32>, tensor<8x8xf32>
  %2 = vector.transfer_read %1[%c0, %c0], %pad {permutation_map = #column} : tensor<8x8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

// CHECK-LABEL: @only_an_unmasked_write_is_a_copy
// CHECK: %[[MASKED:.*]] = vector.transfer_write
// CHECK-NEXT: return %arg0, %[[MASKED]]
func.func @only_an_unmasked_write_is_a_copy(%from: tensor<4xf32>, %to: tensor<4xf32>, %mask: vector<4xi1>, %pad: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %from[%c0], %pad : tensor<4xf32>, vector<4xf32>
  %0 = vector.transfer_write %v, %to[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = vector.transfer_write %v, %to[%c0], %mask : vector<4xf32>, tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}
