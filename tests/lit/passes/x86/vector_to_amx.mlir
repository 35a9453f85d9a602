// RUN: pyopt %s --convert-vector-to-amx | FileCheck %s

#a = affine_map<(m,n,k,v)->(m,k,v)>
#b = affine_map<(m,n,k,v)->(k,n,v)>
#c = affine_map<(m,n,k,v)->(m,n)>

// CHECK-LABEL: @through_the_stack(
// CHECK: memref.alloca() : memref<4x8x2xf16>
// CHECK: amx.tile_mulf {{.*}} : !amx.tile<4x16xf16>, !amx.tile<8x32xf16>, !amx.tile<4x16xf32>
// CHECK: amx.tile_store
// CHECK: vector.transfer_read
func.func @through_the_stack(%a: vector<4x8x2xf16>, %b: vector<8x16x2xf16>, %c: vector<4x16xf32>) -> vector<4x16xf32> {
  %r = vector.contract {indexing_maps=[#a,#b,#c], iterator_types=["parallel","parallel","reduction","reduction"], kind=#vector.kind<add>} %a,%b,%c : vector<4x8x2xf16>, vector<8x16x2xf16> into vector<4x16xf32>
  return %r : vector<4x16xf32>
}

// CHECK-LABEL: @in_place(
// CHECK-NOT: vector.
// CHECK: memref.subview %arg0[%arg3, %arg3, %arg3, 0] [1, 4, 16, 4]
// CHECK: amx.tile_muli
// CHECK-NEXT: memref.subview %arg2
// CHECK-NEXT: amx.tile_store
// CHECK-NEXT: return
func.func @in_place(%A: memref<2x64x32x4xi8>, %B: memref<64x32x4xi8>, %C: memref<64x64xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i8
  %q = arith.constant 0 : i32
  %a = vector.transfer_read %A[%i,%i,%i,%c0], %p {in_bounds=[true,true,true]} : memref<2x64x32x4xi8>, vector<4x16x4xi8>
  %b = vector.transfer_read %B[%i,%i,%c0], %p {in_bounds=[true,true,true]} : memref<64x32x4xi8>, vector<16x8x4xi8>
  %c = vector.transfer_read %C[%i,%i], %q {in_bounds=[true,true]} : memref<64x64xi32>, vector<4x8xi32>
  %r = vector.contract {indexing_maps=[#a,#b,#c], iterator_types=["parallel","parallel","reduction","reduction"], kind=#vector.kind<add>} %a,%b,%c : vector<4x16x4xi8>, vector<16x8x4xi8> into vector<4x8xi32>
  vector.transfer_write %r, %C[%i,%i] {in_bounds=[true,true]} : vector<4x8xi32>, memref<64x64xi32>
  return
}

// CHECK-LABEL: @rows_of_unknown_length(
// CHECK: vector.transfer_read %arg0
// CHECK: memref.subview %arg1
// CHECK: amx.tile_mulf
// CHECK: vector.transfer_write {{.*}}, %arg2
func.func @rows_of_unknown_length(%A: memref<?x?x2xf16, strided<[?,2,1],offset:?>>, %B: memref<?x32x2xf16>, %C: memref<?x?xf32>, %i: index) -> vector<4x16xf32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0.0 : f16
  %q = arith.constant 0.0 : f32
  %a = vector.transfer_read %A[%i,%i,%c0], %p {in_bounds=[true,true,true]} : memref<?x?x2xf16, strided<[?,2,1],offset:?>>, vector<4x8x2xf16>
  %b = vector.transfer_read %B[%i,%i,%i], %p {in_bounds=[true,true,true]} : memref<?x32x2xf16>, vector<8x16x2xf16>
  %c = vector.transfer_read %C[%i,%i], %q {in_bounds=[true,true]} : memref<?x?xf32>, vector<4x16xf32>
  %r = vector.contract {indexing_maps=[#a,#b,#c], iterator_types=["parallel","parallel","reduction","reduction"], kind=#vector.kind<add>} %a,%b,%c : vector<4x8x2xf16>, vector<8x16x2xf16> into vector<4x16xf32>
  vector.transfer_write %r, %C[%i,%i] {in_bounds=[true,true]} : vector<4x16xf32>, memref<?x?xf32>
  return %r : vector<4x16xf32>
}
