// RUN: pyopt %s --mlir-print-local-scope | filecheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | filecheck %s

// CHECK-LABEL: @elements
func.func @elements(%s: f32, %v: vector<3x5xf32>, %i: index, %z: vector<[2]xf32>) {
  // CHECK-NEXT: %0 = vector.broadcast %arg0 : f32 to vector<5xf32>
  %0 = vector.broadcast %s : f32 to vector<5xf32>
  // CHECK-NEXT: %1 = vector.extract %arg1[%arg2, 4] : f32 from vector<3x5xf32>
  %1 = vector.extract %v[%i, 4] : f32 from vector<3x5xf32>
  // CHECK-NEXT: %2 = vector.insert %0, %arg1 [-1] : vector<5xf32> into vector<3x5xf32>
  %2 = vector.insert %0, %v [-1] : vector<5xf32> into vector<3x5xf32>
  // CHECK-NEXT: %3 = vector.from_elements %arg0, %1 : vector<2xf32>
  %3 = vector.from_elements %s, %1 : vector<2xf32>
  // CHECK-NEXT: %4:2 = vector.to_elements %3 : vector<2xf32>
  %4:2 = vector.to_elements %3 : vector<2xf32>
  // CHECK-NEXT: %5 = vector.step : vector<[4]xindex>
  %5 = vector.step : vector<[4]xindex>
  // CHECK-NEXT: %6 = vector.scalable.insert %3, %arg3[2] : vector<2xf32> into vector<[2]xf32>
  %6 = vector.scalable.insert %3, %z[2] : vector<2xf32> into vector<[2]xf32>
  // CHECK-NEXT: %7 = vector.scalable.extract %arg3[0] : vector<2xf32> from vector<[2]xf32>
  %7 = vector.scalable.extract %z[0] : vector<2xf32> from vector<[2]xf32>
  // CHECK-NEXT: %8 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [2], strides = [1]} : vector<3x5xf32> to vector<2x5xf32>
  %8 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<3x5xf32> to vector<2x5xf32>
  // CHECK-NEXT: %9 = vector.insert_strided_slice %3, %arg1 {offsets = [2, 3], strides = [1]} : vector<2xf32> into vector<3x5xf32>
  %9 = vector.insert_strided_slice %3, %v {offsets = [2, 3], strides = [1]} : vector<2xf32> into vector<3x5xf32>
  // CHECK-NEXT: %vscale = vector.vscale
  %vscale = vector.vscale
  // CHECK-NEXT: vector.print %arg0 : f32 punctuation <comma>
  vector.print %s : f32 punctuation <comma>
  // CHECK-NEXT: vector.print str "done"
  vector.print str "done"
  return
}

// CHECK-LABEL: @rearranging
func.func @rearranging(%v: vector<2x6xi16>, %z: vector<[4]xi8>) {
  // CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<2x6xi16> to vector<12xi16>
  %0 = vector.shape_cast %v : vector<2x6xi16> to vector<12xi16>
  // CHECK-NEXT: %1 = vector.bitcast %arg0 : vector<2x6xi16> to vector<2x3xi32>
  %1 = vector.bitcast %v : vector<2x6xi16> to vector<2x3xi32>
  // CHECK-NEXT: %2 = vector.transpose %arg0, [1, 0] : vector<2x6xi16> to vector<6x2xi16>
  %2 = vector.transpose %v, [1, 0] : vector<2x6xi16> to vector<6x2xi16>
  // CHECK-NEXT: %3 = vector.shuffle %arg0, %arg0 [3, -1, 0] : vector<2x6xi16>, vector<2x6xi16>
  %3 = vector.shuffle %v, %v [3, -1, 0] : vector<2x6xi16>, vector<2x6xi16>
  // CHECK-NEXT: %4 = vector.interleave %arg1, %arg1 : vector<[4]xi8> -> vector<[8]xi8>
  %4 = vector.interleave %z, %z : vector<[4]xi8> -> vector<[8]xi8>
  // CHECK-NEXT: %res1, %res2 = vector.deinterleave %arg1 : vector<[4]xi8> -> vector<[2]xi8>
  %res1, %res2 = vector.deinterleave %z : vector<[4]xi8> -> vector<[2]xi8>
  return
}

// CHECK-LABEL: @arithmetic
func.func @arithmetic(%v: vector<3xf32>, %m: vector<3x3xf32>, %s: f32) {
  // CHECK-NEXT: %0 = vector.fma %arg0, %arg0, %arg0 : vector<3xf32>
  %0 = vector.fma %v, %v, %v : vector<3xf32>
  // CHECK-NEXT: %1 = vector.outerproduct %arg0, %arg0, %arg1 {kind = #vector.kind<maxnumf>} : vector<3xf32>, vector<3xf32>
  %1 = vector.outerproduct %v, %v, %m {kind = #vector.kind<maxnumf>} : vector<3xf32>, vector<3xf32>
  // CHECK-NEXT: %2 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg2 : vector<3xf32>, vector<3xf32> into f32
  %2 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %v, %v, %s : vector<3xf32>, vector<3xf32> into f32
  // CHECK-NEXT: %3 = vector.reduction <mul>, %arg0, %arg2 fastmath<reassoc> : vector<3xf32> into f32
  %3 = vector.reduction <mul>, %v, %s fastmath<reassoc> : vector<3xf32> into f32
  // CHECK-NEXT: %4 = vector.multi_reduction <add>, %arg1, %arg0 [0] : vector<3x3xf32> to vector<3xf32>
  %4 = vector.multi_reduction <add>, %m, %v [0] : vector<3x3xf32> to vector<3xf32>
  // CHECK-NEXT: %dest, %accumulated_value = vector.scan <add>, %arg1, %arg0 {inclusive = true, reduction_dim = 1 : i64} : vector<3x3xf32>, vector<3xf32>
  %dest, %accumulated_value = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1 : i64} : vector<3x3xf32>, vector<3xf32>
  return
}

// CHECK-LABEL: @memory
func.func @memory(%b: memref<9xf32>, %t: tensor<?x?xf32>, %i: index, %s: f32, %n: vector<4xi32>) {
  // CHECK-NEXT: %0 = vector.create_mask %arg2 : vector<4xi1>
  %0 = vector.create_mask %i : vector<4xi1>
  // CHECK-NEXT: %1 = vector.constant_mask [2, 1] : vector<3x2xi1>
  %1 = vector.constant_mask [2, 1] : vector<3x2xi1>
  // CHECK-NEXT: %2 = vector.load %arg0[%arg2] {alignment = 16 : i64} : memref<9xf32>, vector<4xf32>
  %2 = vector.load %b[%i] {alignment = 16 : i64} : memref<9xf32>, vector<4xf32>
  // CHECK-NEXT: vector.store %2, %arg0[%arg2] {nontemporal = true} : memref<9xf32>, vector<4xf32>
  vector.store %2, %b[%i] {nontemporal = true} : memref<9xf32>, vector<4xf32>
  // CHECK-NEXT: %3 = vector.maskedload %arg0[%arg2], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %3 = vector.maskedload %b[%i], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  // CHECK-NEXT: vector.maskedstore %arg0[%arg2], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %b[%i], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32>
  // CHECK-NEXT: %4 = vector.expandload %arg0[%arg2], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.expandload %b[%i], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  // CHECK-NEXT: vector.compressstore %arg0[%arg2], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %b[%i], %0, %2 : memref<9xf32>, vector<4xi1>, vector<4xf32>
  // CHECK-NEXT: %5 = vector.gather %arg0[%arg2] [%arg4], %0, %2 : memref<9xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %5 = vector.gather %b[%i] [%n], %0, %2 : memref<9xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  // CHECK-NEXT: %6 = vector.scatter %arg1[%arg2, %arg2] [%arg4], %0, %2 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  %6 = vector.scatter %t[%i, %i] [%n], %0, %2 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  // CHECK-NEXT: %7 = vector.type_cast %arg0 : memref<9xf32> to memref<vector<9xf32>>
  %7 = vector.type_cast %b : memref<9xf32> to memref<vector<9xf32>>
  // CHECK-NEXT: %8 = vector.transfer_read %arg1[%arg2, %arg2], %arg3, %1 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : tensor<?x?xf32>, vector<2x3xf32>
  %8 = vector.transfer_read %t[%i, %i], %s, %1 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : tensor<?x?xf32>, vector<2x3xf32>
  // CHECK-NEXT: %9 = vector.transfer_write %2, %arg1[%arg2, %arg2] : vector<4xf32>, tensor<?x?xf32>
  %9 = vector.transfer_write %2, %t[%i, %i] : vector<4xf32>, tensor<?x?xf32>
  // CHECK-NEXT: %10 = vector.mask %0, %2 { vector.transfer_read %arg0[%arg2], %arg3 : memref<9xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %10 = vector.mask %0, %2 { vector.transfer_read %b[%i], %s : memref<9xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  // CHECK-NEXT: vector.mask %0 { vector.transfer_write %2, %arg0[%arg2] : vector<4xf32>, memref<9xf32> } : vector<4xi1>
  vector.mask %0 { vector.transfer_write %2, %b[%i] : vector<4xf32>, memref<9xf32> } : vector<4xi1>
  return
}

// CHECK-LABEL: @multiples_of_vscale
func.func @multiples_of_vscale(%i: index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  // CHECK: %0 = arith.muli %arg0, %c2
  %0 = arith.muli %i, %c2 : index
  // CHECK-NEXT: %c2_vscale = arith.muli
  %1 = arith.muli %vscale, %c2 : index
  // CHECK-NEXT: %c4_vscale = arith.muli
  %2 = arith.muli %c4, %vscale : index
  return
}
