// RUN: pyopt %s | filecheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | filecheck %s

// CHECK-LABEL: @types
func.func @types(%t: tensor<?x3xf32>, %i: index) {
  // CHECK: %cast = tensor.cast %arg0 : tensor<?x3xf32> to tensor<*xf32>
  %0 = tensor.cast %t : tensor<?x3xf32> to tensor<*xf32>
  // CHECK: %0 = tensor.bitcast %arg0 : tensor<?x3xf32> to tensor<?x3xui32>
  %1 = tensor.bitcast %t : tensor<?x3xf32> to tensor<?x3xui32>
  // CHECK: %dim = tensor.dim {note} %cast, %arg1 : tensor<*xf32>
  %2 = tensor.dim {note} %0, %i : tensor<*xf32>
  // CHECK: %rank = tensor.rank %cast : tensor<*xf32>
  %3 = tensor.rank %0 : tensor<*xf32>
  return
}

// CHECK-LABEL: @elements
func.func @elements(%x: i8, %i: index, %at: tensor<5x1xi32>) {
  // CHECK: %0 = tensor.empty(%arg1) : tensor<?x3xi8>
  %0 = tensor.empty(%i) : tensor<?x3xi8>
  // CHECK: %splat = tensor.splat %arg0[%arg1] : tensor<?xi8>
  %1 = tensor.splat %x[%i] : tensor<?xi8>
  // CHECK: %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2x1xi8>
  %2 = tensor.from_elements %x, %x : tensor<2x1xi8>
  // CHECK: %generated = tensor.generate %arg1 {
  // CHECK-NEXT: ^bb0(%arg3: index):
  // CHECK-NEXT: tensor.yield %arg0 : i8
  // CHECK-NEXT: } : tensor<?xi8>
  %3 = tensor.generate %i {
  ^bb0(%j: index):
    tensor.yield %x : i8
  } : tensor<?xi8>
  // CHECK: %extracted = tensor.extract %0[%arg1, %arg1] : tensor<?x3xi8>
  %4 = tensor.extract %0[%i, %i] : tensor<?x3xi8>
  // CHECK: %inserted = tensor.insert %arg0 into %splat[%arg1] : tensor<?xi8>
  %5 = tensor.insert %x into %1[%i] : tensor<?xi8>
  // CHECK: %gather = tensor.gather %0[%arg2] gather_dims([0]) : (tensor<?x3xi8>, tensor<5x1xi32>) -> tensor<5x3xi8>
  %6 = tensor.gather %0[%at] gather_dims([0]) : (tensor<?x3xi8>, tensor<5x1xi32>) -> tensor<5x3xi8>
  // CHECK: %scatter = tensor.scatter %gather into %0[%arg2] scatter_dims([0]) unique : (
  %7 = tensor.scatter %6 into %0[%at] scatter_dims([0]) unique : (tensor<5x3xi8>, tensor<?x3xi8>, tensor<5x1xi32>) -> tensor<?x3xi8>
  return
}

// CHECK-LABEL: @shapes
func.func @shapes(%t: tensor<?x6xf32>, %i: index, %x: f32, %shape: tensor<3xi32>) {
  // CHECK: %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 3] [1, 2] : tensor<?x6xf32> to tensor<3xf32>
  %0 = tensor.extract_slice %t[%i, 0] [1, 3] [1, 2] : tensor<?x6xf32> to tensor<3xf32>
  // CHECK: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 1] [3, 1] [%arg1, 1] : tensor<3xf32> into tensor<?x6xf32>
  %1 = tensor.insert_slice %0 into %t[0, 1] [3, 1] [%i, 1] : tensor<3xf32> into tensor<?x6xf32>
  // CHECK: %expanded = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [%arg1, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %2 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%i, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  // CHECK: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %3 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  // CHECK: %reshape = tensor.reshape %arg0(%arg3) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
  %4 = tensor.reshape %t(%shape) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
  // CHECK: %concat = tensor.concat dim(1) %arg0, %arg0 : (tensor<?x6xf32>, tensor<?x6xf32>) -> tensor<?x12xf32>
  %5 = tensor.concat dim(1) %t, %t : (tensor<?x6xf32>, tensor<?x6xf32>) -> tensor<?x12xf32>
  // CHECK: %padded = tensor.pad %arg0 nofold low[%arg1, 1] high[0, 2] {
  // CHECK: } {note} : tensor<?x6xf32> to tensor<?x9xf32>
  %6 = tensor.pad %t nofold low[%i, 1] high[0, 2] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } {note} : tensor<?x6xf32> to tensor<?x9xf32>
  return
}
