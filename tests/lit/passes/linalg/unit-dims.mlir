// RUN: pyopt %s --linalg-fold-unit-extent-dims | FileCheck %s
// RUN: pyopt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices | FileCheck %s --check-prefix=SLICES

#ij = affine_map<(i, j) -> (i, j)>
#copy = {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: @unit_loop
// CHECK: %[[IN:.*]] = tensor.collapse_shape %arg0 {{\[}}[0, 1]]
// CHECK: iterator_types = ["parallel"]} ins(%[[IN]] : tensor<?xindex>)
// CHECK: linalg.index 0
// CHECK: tensor.expand_shape {{.*}} output_shape [1, %dim]
// SLICES-LABEL: @unit_loop
// SLICES: tensor.extract_slice %arg0[0, 0] [1, %dim] [1, 1] : tensor<1x?xindex> to tensor<?xindex>
// SLICES: tensor.insert_slice %{{.*}} into %arg1[0, 0]
func.func @unit_loop(%a: tensor<1x?xindex>, %b: tensor<1x?xindex>) -> tensor<1x?xindex> {
  %0 = linalg.generic #copy ins(%a : tensor<1x?xindex>) outs(%b : tensor<1x?xindex>) {
  ^bb0(%x: index, %o: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.addi %x, %i : index
    %q = arith.addi %p, %j : index
    linalg.yield %q : index
  } -> tensor<1x?xindex>
  return %0 : tensor<1x?xindex>
}

// CHECK-LABEL: @unit_reduction
// CHECK: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// CHECK: ins(%collapsed, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%[[EMPTY]] :
func.func @unit_reduction(%a: tensor<4x1xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#ij, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<4x1xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %s = arith.addf %x, %o : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @buffers
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<4x1xf32> into memref<4xf32>
// CHECK: ins(%arg1 : memref<4x1xf32, strided<[8, 2]>>)
// SLICES-LABEL: @buffers
// SLICES-NEXT: memref.subview %arg0[0, 0] [4, 1] [1, 1]
func.func @buffers(%a: memref<4x1xf32>, %strided: memref<4x1xf32, strided<[8, 2]>>) {
  linalg.generic #copy ins(%a : memref<4x1xf32>) outs(%a : memref<4x1xf32>) {
  ^bb0(%x: f32, %o: f32):
    %e = math.exp %x : f32
    linalg.yield %e : f32
  }
  linalg.generic #copy ins(%strided : memref<4x1xf32, strided<[8, 2]>>) outs(%a : memref<4x1xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  }
  return
}

// CHECK-LABEL: @pad
// CHECK: tensor.pad %collapsed low[1, 2] high[0, 0]
// CHECK: tensor.expand_shape {{.*}} into tensor<1x2x5xf32>
// SLICES-LABEL: @pad
// SLICES: tensor.pad %extracted_slice low[1, 2] high[0, 0]
// SLICES: tensor.insert_slice
func.func @pad(%a: tensor<1x1x3xf32>, %x: f32) -> tensor<1x2x5xf32> {
  %p = tensor.pad %a low[0, 1, 2] high[0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<1x1x3xf32> to tensor<1x2x5xf32>
  return %p : tensor<1x2x5xf32>
}

// CHECK-LABEL: @slices
// CHECK-NEXT: %[[ROW:.*]] = tensor.extract_slice %arg0[1, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
// CHECK-NEXT: tensor.insert_slice %[[ROW]] into %arg0[2, 0] [1, 4] [1, 1]
func.func @slices(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %row = tensor.extract_slice %a[1, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<1x4xf32>
  %r = tensor.insert_slice %row into %a[2, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
