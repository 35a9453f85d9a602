// RUN: pyopt %s --decompose-tensor-ops | pyrun --entry-point-result=void | FileCheck %s

func.func @show(%t: tensor<?x?xi32>) {
  %zero = arith.constant 0 : index
  %outside = arith.constant -1 : i32
  %0 = vector.transfer_read %t[%zero, %zero], %outside : tensor<?x?xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x3xi32>
  return
}

func.func @packing(%row: tensor<5xi32>) {
  %nine = arith.constant 9 : i32
  %zero = arith.constant 0 : index
  %tiles = tensor.empty() : tensor<2x3xi32>
  %packed = linalg.pack %row padding_value(%nine : i32) inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<5xi32> -> tensor<2x3xi32>
  %0 = tensor.cast %packed : tensor<2x3xi32> to tensor<?x?xi32>
  // CHECK: ( ( 1, 2, 3 ), ( 4, 5, 9 ) )
  call @show(%0) : (tensor<?x?xi32>) -> ()
  %shorter = tensor.empty() : tensor<4xi32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %shorter : tensor<2x3xi32> -> tensor<4xi32>
  %1 = vector.transfer_read %unpacked[%zero], %nine : tensor<4xi32>, vector<4xi32>
  // CHECK-NEXT: ( 1, 2, 3, 4 )
  vector.print %1 : vector<4xi32>
  return
}

func.func @packing_buffers(%t: tensor<2x3xi32>, %tile: index) {
  %nine = arith.constant 9 : i32
  %one = arith.constant 1 : index
  %plain = bufferization.to_buffer %t read_only : tensor<2x3xi32> to memref<2x3xi32>
  %tiles = memref.alloc(%tile, %one, %tile) : memref<?x?x?xi32>
  %rows = memref.subview %tiles[0, 0, 0] [2, 1, %tile] [1, 1, 1] : memref<?x?x?xi32> to memref<2x1x?xi32, strided<[?, ?, 1]>>
  %view = memref.cast %rows : memref<2x1x?xi32, strided<[?, ?, 1]>> to memref<?x?x?xi32, strided<[?, ?, 1]>>
  linalg.pack %plain padding_value(%nine : i32) inner_dims_pos = [1] inner_tiles = [%tile] into %view : memref<2x3xi32> -> memref<?x?x?xi32, strided<[?, ?, 1]>>
  %wide = memref.alloca() : memref<2x4xi32>
  linalg.unpack %view inner_dims_pos = [1] inner_tiles = [%tile] into %wide : memref<?x?x?xi32, strided<[?, ?, 1]>> -> memref<2x4xi32>
  memref.dealloc %tiles : memref<?x?x?xi32>
  %zero = arith.constant 0 : index
  %0 = vector.transfer_read %wide[%zero, %zero], %nine : memref<2x4xi32>, vector<2x4xi32>
  // CHECK-NEXT: ( ( 1, 2, 3, 9 ), ( 4, 5, 6, 9 ) )
  vector.print %0 : vector<2x4xi32>
  return
}

func.func @without_zero(%t: tensor<4xcomplex<f32>>, %tiles: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xcomplex<f32>> -> tensor<2x2xcomplex<f32>>
  return %0 : tensor<2x2xcomplex<f32>>
}

func.func @columns(%t: tensor<2x3xi32>, %places: tensor<2x1xindex>) {
  %gathered = tensor.gather %t[%places] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %0 = tensor.cast %gathered : tensor<2x2xi32> to tensor<?x?xi32>
  // CHECK-NEXT: ( ( 3, 6, -1 ), ( 1, 4, -1 ) )
  call @show(%0) : (tensor<?x?xi32>) -> ()
  %zeros = arith.constant dense<0> : tensor<2x3xi32>
  %scattered = tensor.scatter %gathered into %zeros[%places] scatter_dims([1]) unique : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  %1 = tensor.cast %scattered : tensor<2x3xi32> to tensor<?x?xi32>
  // CHECK-NEXT: ( ( 1, 0, 3 ), ( 4, 0, 6 ) )
  call @show(%1) : (tensor<?x?xi32>) -> ()
  return
}

func.func @bits(%t: tensor<?x?xf32>) {
  %0 = tensor.bitcast %t : tensor<?x?xf32> to tensor<?x?xi32>
  // CHECK-NEXT: ( ( 1065353216, 0, -1 ), ( -1, -1, -1 ) )
  call @show(%0) : (tensor<?x?xi32>) -> ()
  return
}

// A 3x3 filter of ones sums each window of the image.
func.func @winograd(%image: tensor<1x4x4x1xf32>) {
  %filter = arith.constant dense<1.0> : tensor<1x3x3x1xf32>
  %e0 = tensor.empty() : tensor<4x4x1x1xf32>
  %e1 = tensor.empty() : tensor<4x4x1x1x1x1xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x2x2x1xf32>
  %f = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf32>) outs(%e0 : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  %i = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x4x4x1xf32>) outs(%e1 : tensor<4x4x1x1x1x1xf32>) -> tensor<4x4x1x1x1x1xf32>
  %g = tensor.expand_shape %f [[0], [1], [2], [3, 4, 5]] output_shape [4, 4, 1, 1, 1, 1] : tensor<4x4x1x1xf32> into tensor<4x4x1x1x1x1xf32>
  %product = arith.mulf %g, %i : tensor<4x4x1x1x1x1xf32>
  %o = linalg.winograd_output_transform fmr(F_2_3) ins(%product : tensor<4x4x1x1x1x1xf32>) outs(%zeros : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %square = tensor.collapse_shape %o [[0, 1], [2, 3]] : tensor<1x2x2x1xf32> into tensor<2x2xf32>
  %whole = arith.fptosi %square : tensor<2x2xf32> to tensor<2x2xi32>
  %0 = tensor.cast %whole : tensor<2x2xi32> to tensor<?x?xi32>
  // CHECK-NEXT: ( ( 45, 54, -1 ), ( 81, 90, -1 ) )
  call @show(%0) : (tensor<?x?xi32>) -> ()
  return
}

func.func @poison() -> tensor<2x?xi32> {
  %0 = ub.poison : tensor<2x?xi32>
  return %0 : tensor<2x?xi32>
}

func.func @main() {
  %row = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  call @packing(%row) : (tensor<5xi32>) -> ()
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %places = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %four = arith.constant 4 : index
  call @packing_buffers(%t, %four) : (tensor<2x3xi32>, index) -> ()
  call @columns(%t, %places) : (tensor<2x3xi32>, tensor<2x1xindex>) -> ()
  %floats = arith.constant dense<[[1.0, 0.0]]> : tensor<1x2xf32>
  %unsized = tensor.cast %floats : tensor<1x2xf32> to tensor<?x?xf32>
  call @bits(%unsized) : (tensor<?x?xf32>) -> ()
  %image = arith.constant dense<[[[[0.0], [1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0], [7.0]],
      [[8.0], [9.0], [10.0], [11.0]], [[12.0], [13.0], [14.0], [15.0]]]]> : tensor<1x4x4x1xf32>
  call @winograd(%image) : (tensor<1x4x4x1xf32>) -> ()
  return
}
