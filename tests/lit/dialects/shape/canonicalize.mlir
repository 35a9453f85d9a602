// RUN: pyopt %s --mlir-print-op-generic | pyopt --canonicalize | FileCheck %s

!s = tensor<?xindex>
!w = !shape.witness
func.func @constants(%t: tensor<2x?xf32>) -> (!shape.size, index, !shape.shape, !shape.shape, !shape.shape, !shape.shape, i1, i1, tensor<2xindex>) {
  %a = shape.const_shape [2, 1] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %c0 = shape.const_size 0
  %c1 = arith.constant 1 : index
  %wide = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %count = shape.num_elements %wide : !shape.shape -> !shape.size
  %rank = shape.rank %wide : !shape.shape -> !shape.size
  %last = shape.get_extent %wide, %c1 : !shape.shape, index -> !shape.size
  %rows = shape.dim %t, %c0 : tensor<2x?xf32>, !shape.size -> !shape.size
  %0 = shape.mul %count, %last : !shape.size, !shape.size -> !shape.size
  %1 = shape.div %0, %rank : !shape.size, !shape.size -> !shape.size
  %2 = shape.max %1, %1 : !shape.size, !shape.size -> !shape.size
  %3 = shape.size_to_index %rows : !shape.size
  %joined = shape.concat %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %head, %tail = "shape.split_at"(%joined, %c1) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %made = shape.from_extents %2, %3 : !shape.size, index
  %any = shape.any %head, %b : !shape.shape, !shape.shape -> !shape.shape
  %equal = shape.shape_eq %a, %b : !shape.shape, !shape.shape
  %fits = shape.is_broadcastable %a : !shape.shape
  %tensor = shape.to_extent_tensor %a : !shape.shape -> tensor<2xindex>
  return %2, %3, %head, %tail, %made, %any, %equal, %fits, %tensor : !shape.size, index, !shape.shape, !shape.shape, !shape.shape, !shape.shape, i1, i1, tensor<2xindex>
}
func.func @witnesses(%a: !s, %b: !s, %c: !s, %w: !w) -> (!w, !w, !w, !w, !w) {
  %true = arith.constant true
  %holds = shape.cstr_require %true, "never fails"
  %inner = shape.assuming_all %w, %holds
  %ab = shape.cstr_broadcastable %a, %b : !s, !s
  %abc = shape.cstr_broadcastable %a, %b, %c, %a : !s, !s, !s, !s
  %wider = shape.assuming_all %ab, %abc
  %e1 = shape.cstr_eq %a, %b : !s, !s
  %e2 = shape.cstr_eq %b, %c : !s, !s
  %chain = shape.assuming_all %e1, %e2
  %same = shape.cstr_eq %a, %a : !s, !s
  %scalar = shape.const_shape [] : !shape.shape
  %trivial = shape.cstr_broadcastable %a, %scalar : !s, !shape.shape
  return %inner, %wider, %chain, %same, %trivial : !w, !w, !w, !w, !w
}
func.func @shapes(%t: tensor<?x3xf32>, %static: tensor<4x3xf32>, %a: tensor<2xindex>, %i: index) -> (!s, index, index, index, !s, tensor<2xindex>, !s) {
  %of = shape.shape_of %t : tensor<?x3xf32> -> !s
  %rank = shape.rank %of : !s -> index
  %dim = tensor.extract %of[%i] : !s
  %size = shape.index_to_size %i
  %back = shape.size_to_index %size : !shape.size
  %vague = tensor.cast %a : tensor<2xindex> to !s
  %none = shape.const_shape [] : tensor<0xindex>
  %known = shape.shape_of %static : tensor<4x3xf32> -> !s
  %row = shape.const_shape [3] : tensor<1xindex>
  %wide = shape.broadcast %vague, %none, %known, %row : !s, tensor<0xindex>, !s, tensor<1xindex> -> !s
  %exact = tensor.cast %of : !s to tensor<2xindex>
  %true = shape.const_witness true
  %kept, %unused = shape.assuming %true -> (!s, index) {
    shape.assuming_yield %of, %i : !s, index
  }
  return %wide, %rank, %dim, %back, %kept, %exact, %known : !s, index, index, index, !s, tensor<2xindex>, !s
}

// CHECK: func.func @constants(%arg0: tensor<2x?xf32>) -> (!shape.size, index, !shape.shape, !shape.shape, !shape.shape, !shape.shape, i1, i1, tensor<2xindex>) {
// CHECK-NEXT: %c9 = shape.const_size 9
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = shape.const_shape [2] : !shape.shape
// CHECK-NEXT: %1 = shape.const_shape [1, 3] : !shape.shape
// CHECK-NEXT: %2 = shape.const_shape [9, 2] : !shape.shape
// CHECK-NEXT: %3 = shape.const_shape [3] : !shape.shape
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %4 = shape.const_shape [2, 1] : tensor<2xindex>
// CHECK-NEXT: return %c9, %c2, %0, %1, %2, %3, %false, %true, %4 : !shape.size, index, !shape.shape, !shape.shape, !shape.shape, !shape.shape, i1, i1, tensor<2xindex>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @witnesses(%arg0: tensor<?xindex>, %arg1: tensor<?xindex>, %arg2: tensor<?xindex>, %arg3: !shape.witness) -> (!shape.witness, !shape.witness, !shape.witness, !shape.witness, !shape.witness) {
// CHECK-NEXT: %0 = shape.const_witness true
// CHECK-NEXT: %1 = shape.cstr_broadcastable %arg0, %arg1, %arg2 : tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
// CHECK-NEXT: %2 = shape.cstr_eq %arg0, %arg1 : tensor<?xindex>, tensor<?xindex>
// CHECK-NEXT: %3 = shape.cstr_eq %arg1, %arg2 : tensor<?xindex>, tensor<?xindex>
// CHECK-NEXT: %4 = shape.cstr_eq %arg0, %arg1, %arg1, %arg2 : tensor<?xindex>, tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
// CHECK-NEXT: return %arg3, %1, %4, %0, %0 : !shape.witness, !shape.witness, !shape.witness, !shape.witness, !shape.witness
// CHECK-NEXT: }
// CHECK-NEXT: func.func @shapes(%arg0: tensor<?x3xf32>, %arg1: tensor<4x3xf32>, %arg2: tensor<2xindex>, %arg3: index) -> (tensor<?xindex>, index, index, index, tensor<?xindex>, tensor<2xindex>, tensor<?xindex>) {
// CHECK-NEXT: %0 = shape.const_shape [4, 3] : tensor<2xindex>
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %1 = shape.shape_of %arg0 : tensor<?x3xf32> -> tensor<?xindex>
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg3 : tensor<?x3xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<2xindex> to tensor<?xindex>
// CHECK-NEXT: %2 = shape.broadcast %arg2, %0 : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
// CHECK-NEXT: %cast_0 = tensor.cast %2 : tensor<2xindex> to tensor<?xindex>
// CHECK-NEXT: %3 = shape.shape_of %arg0 : tensor<?x3xf32> -> tensor<2xindex>
// CHECK-NEXT: return %cast_0, %c2, %dim, %arg3, %1, %3, %cast : tensor<?xindex>, index, index, index, tensor<?xindex>, tensor<2xindex>, tensor<?xindex>
// CHECK-NEXT: }
