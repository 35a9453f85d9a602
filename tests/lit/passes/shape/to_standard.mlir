// RUN: pyopt %s --mlir-print-op-generic | pyopt --shape-to-shape-lowering --convert-shape-to-std | FileCheck %s

!s = tensor<?xindex>
func.func @queries(%a: !s, %t: tensor<?x3xf32>, %u: tensor<*xf32>, %i: index) -> (index, index, index, index, !s, !s, !s, !s) {
  %of = shape.shape_of %t : tensor<?x3xf32> -> !s
  %any = shape.shape_of %u : tensor<*xf32> -> !s
  %rank = shape.rank %a : !s -> index
  %extent = shape.get_extent %a, %i : !s, index -> index
  %dim = shape.dim %t, %i : tensor<?x3xf32>, index -> index
  %sum = shape.add %rank, %extent : index, index -> index
  %count = shape.num_elements %a : !s -> index
  %head, %tail = "shape.split_at"(%any, %i) : (!s, index) -> (!s, !s)
  %one = shape.any %of, %a : !s, !s -> !s
  %static = shape.const_shape [2, 3] : tensor<2xindex>
  %cast = tensor.cast %static : tensor<2xindex> to !s
  %exact = shape.to_extent_tensor %a : !s -> tensor<2xindex>
  return %sum, %dim, %count, %i, %head, %tail, %one, %cast : index, index, index, index, !s, !s, !s, !s
}
func.func @broadcasts(%a: !s, %b: !s) -> (!s, !shape.witness, !shape.witness) {
  %both = shape.broadcast %a, %b : !s, !s -> !s
  %fit = shape.cstr_broadcastable %a, %b : !s, !s
  %same = shape.cstr_eq %a, %b, %both : !s, !s, !s
  return %both, %fit, %same : !s, !shape.witness, !shape.witness
}
func.func @size() {
  %c = shape.const_size 4
  return
}

// CHECK: func.func @queries(%arg0: tensor<?xindex>, %arg1: tensor<?x3xf32>, %arg2: tensor<*xf32>, %arg3: index) -> (index, index, index, index, tensor<?xindex>, tensor<?xindex>, tensor<?xindex>, tensor<?xindex>) {
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg1, %c0 : tensor<?x3xf32>
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %from_elements = tensor.from_elements %dim, %c3 : tensor<2xindex>
// CHECK-NEXT: %cast = tensor.cast %from_elements : tensor<2xindex> to tensor<?xindex>
// CHECK-NEXT: %rank = tensor.rank %arg2 : tensor<*xf32>
// CHECK-NEXT: %generated = tensor.generate %rank {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: %dim_20 = tensor.dim %arg2, %arg4 : tensor<*xf32>
// CHECK-NEXT: tensor.yield %dim_20 : index
// CHECK-NEXT: } : tensor<?xindex>
// CHECK-NEXT: %c0_0 = arith.constant 0 : index
// CHECK-NEXT: %dim_1 = tensor.dim %arg0, %c0_0 : tensor<?xindex>
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg3] : tensor<?xindex>
// CHECK-NEXT: %c0_2 = arith.constant 0 : index
// CHECK-NEXT: %dim_3 = tensor.dim %arg1, %c0_2 : tensor<?x3xf32>
// CHECK-NEXT: %c3_4 = arith.constant 3 : index
// CHECK-NEXT: %from_elements_5 = tensor.from_elements %dim_3, %c3_4 : tensor<2xindex>
// CHECK-NEXT: %cast_6 = tensor.cast %from_elements_5 : tensor<2xindex> to tensor<2xindex>
// CHECK-NEXT: %dim_7 = tensor.dim %arg1, %arg3 : tensor<?x3xf32>
// CHECK-NEXT: %0 = arith.addi %dim_1, %extracted : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c0_8 = arith.constant 0 : index
// CHECK-NEXT: %c1_9 = arith.constant 1 : index
// CHECK-NEXT: %dim_10 = tensor.dim %arg0, %c0_8 : tensor<?xindex>
// CHECK-NEXT: %1 = scf.for %arg4 = %c0_8 to %dim_10 step %c1_9 iter_args(%arg5 = %c1) -> (index) {
// CHECK-NEXT: %extracted_20 = tensor.extract %arg0[%arg4] : tensor<?xindex>
// CHECK-NEXT: %6 = arith.muli %extracted_20, %arg5 : index
// CHECK-NEXT: scf.yield %6 : index
// CHECK-NEXT: }
// CHECK-NEXT: %c0_11 = arith.constant 0 : index
// CHECK-NEXT: %dim_12 = tensor.dim %generated, %c0_11 : tensor<?xindex>
// CHECK-NEXT: %2 = arith.addi %arg3, %dim_12 : index
// CHECK-NEXT: %3 = arith.cmpi slt, %arg3, %c0_11 : index
// CHECK-NEXT: %4 = arith.select %3, %2, %arg3 : index
// CHECK-NEXT: %c1_13 = arith.constant 1 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %generated[%c0_11] [%4] [%c1_13] : tensor<?xindex> to tensor<?xindex>
// CHECK-NEXT: %5 = arith.subi %dim_12, %4 : index
// CHECK-NEXT: %extracted_slice_14 = tensor.extract_slice %generated[%4] [%5] [%c1_13] : tensor<?xindex> to tensor<?xindex>
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3_15 = arith.constant 3 : index
// CHECK-NEXT: %from_elements_16 = tensor.from_elements %c2, %c3_15 : tensor<2xindex>
// CHECK-NEXT: %cast_17 = tensor.cast %from_elements_16 : tensor<2xindex> to tensor<2xindex>
// CHECK-NEXT: %cast_18 = tensor.cast %cast_17 : tensor<2xindex> to tensor<?xindex>
// CHECK-NEXT: %cast_19 = tensor.cast %arg0 : tensor<?xindex> to tensor<2xindex>
// CHECK-NEXT: return %0, %dim_7, %1, %arg3, %extracted_slice, %extracted_slice_14, %cast, %cast_18 : index, index, index, index, tensor<?xindex>, tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @broadcasts(%arg0: tensor<?xindex>, %arg1: tensor<?xindex>) -> (tensor<?xindex>, !shape.witness, !shape.witness) {
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?xindex>
// CHECK-NEXT: %dim_0 = tensor.dim %arg1, %c0 : tensor<?xindex>
// CHECK-NEXT: %0 = arith.maxui %dim_0, %dim : index
// CHECK-NEXT: %1 = arith.subi %0, %dim : index
// CHECK-NEXT: %2 = arith.subi %0, %dim_0 : index
// CHECK-NEXT: %generated = tensor.generate %0 {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: %c1_8 = arith.constant 1 : index
// CHECK-NEXT: %14 = arith.cmpi ult, %arg2, %1 : index
// CHECK-NEXT: %15 = scf.if %14 -> (index) {
// CHECK-NEXT: scf.yield %c1_8 : index
// CHECK-NEXT: } else {
// CHECK-NEXT: %18 = arith.subi %arg2, %1 : index
// CHECK-NEXT: %extracted = tensor.extract %arg0[%18] : tensor<?xindex>
// CHECK-NEXT: %19 = arith.cmpi eq, %extracted, %c1_8 : index
// CHECK-NEXT: %20 = arith.select %19, %c1_8, %extracted : index
// CHECK-NEXT: scf.yield %20 : index
// CHECK-NEXT: }
// CHECK-NEXT: %16 = arith.cmpi ult, %arg2, %2 : index
// CHECK-NEXT: %17 = scf.if %16 -> (index) {
// CHECK-NEXT: scf.yield %15 : index
// CHECK-NEXT: } else {
// CHECK-NEXT: %18 = arith.subi %arg2, %2 : index
// CHECK-NEXT: %extracted = tensor.extract %arg1[%18] : tensor<?xindex>
// CHECK-NEXT: %19 = arith.cmpi eq, %extracted, %c1_8 : index
// CHECK-NEXT: %20 = arith.select %19, %15, %extracted : index
// CHECK-NEXT: scf.yield %20 : index
// CHECK-NEXT: }
// CHECK-NEXT: tensor.yield %17 : index
// CHECK-NEXT: } : tensor<?xindex>
// CHECK-NEXT: %c0_1 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %dim_2 = tensor.dim %arg0, %c0_1 : tensor<?xindex>
// CHECK-NEXT: %dim_3 = tensor.dim %arg1, %c0_1 : tensor<?xindex>
// CHECK-NEXT: %3 = arith.maxui %dim_3, %dim_2 : index
// CHECK-NEXT: %4 = arith.subi %3, %dim_2 : index
// CHECK-NEXT: %5 = arith.subi %3, %dim_3 : index
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %6 = scf.for %arg2 = %c0_1 to %3 step %c1 iter_args(%arg3 = %true) -> (i1) {
// CHECK-NEXT: %c1_8 = arith.constant 1 : index
// CHECK-NEXT: %14 = arith.cmpi ult, %arg2, %4 : index
// CHECK-NEXT: %15 = scf.if %14 -> (index) {
// CHECK-NEXT: scf.yield %c1_8 : index
// CHECK-NEXT: } else {
// CHECK-NEXT: %22 = arith.subi %arg2, %4 : index
// CHECK-NEXT: %extracted = tensor.extract %arg0[%22] : tensor<?xindex>
// CHECK-NEXT: %23 = arith.cmpi eq, %extracted, %c1_8 : index
// CHECK-NEXT: %24 = arith.select %23, %c1_8, %extracted : index
// CHECK-NEXT: scf.yield %24 : index
// CHECK-NEXT: }
// CHECK-NEXT: %16 = arith.cmpi ult, %arg2, %5 : index
// CHECK-NEXT: %17 = scf.if %16 -> (index) {
// CHECK-NEXT: scf.yield %15 : index
// CHECK-NEXT: } else {
// CHECK-NEXT: %22 = arith.subi %arg2, %5 : index
// CHECK-NEXT: %extracted = tensor.extract %arg1[%22] : tensor<?xindex>
// CHECK-NEXT: %23 = arith.cmpi eq, %extracted, %c1_8 : index
// CHECK-NEXT: %24 = arith.select %23, %15, %extracted : index
// CHECK-NEXT: scf.yield %24 : index
// CHECK-NEXT: }
// CHECK-NEXT: %18 = arith.cmpi ult, %arg2, %4 : index
// CHECK-NEXT: %19 = scf.if %18 -> (i1) {
// CHECK-NEXT: scf.yield %arg3 : i1
// CHECK-NEXT: } else {
// CHECK-NEXT: %22 = arith.subi %arg2, %4 : index
// CHECK-NEXT: %extracted = tensor.extract %arg0[%22] : tensor<?xindex>
// CHECK-NEXT: %23 = arith.cmpi eq, %extracted, %c1 : index
// CHECK-NEXT: %24 = arith.cmpi eq, %extracted, %17 : index
// CHECK-NEXT: %25 = arith.ori %23, %24 : i1
// CHECK-NEXT: %26 = arith.andi %arg3, %25 : i1
// CHECK-NEXT: scf.yield %26 : i1
// CHECK-NEXT: }
// CHECK-NEXT: %20 = arith.cmpi ult, %arg2, %5 : index
// CHECK-NEXT: %21 = scf.if %20 -> (i1) {
// CHECK-NEXT: scf.yield %19 : i1
// CHECK-NEXT: } else {
// CHECK-NEXT: %22 = arith.subi %arg2, %5 : index
// CHECK-NEXT: %extracted = tensor.extract %arg1[%22] : tensor<?xindex>
// CHECK-NEXT: %23 = arith.cmpi eq, %extracted, %c1 : index
// CHECK-NEXT: %24 = arith.cmpi eq, %extracted, %17 : index
// CHECK-NEXT: %25 = arith.ori %23, %24 : i1
// CHECK-NEXT: %26 = arith.andi %19, %25 : i1
// CHECK-NEXT: scf.yield %26 : i1
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %21 : i1
// CHECK-NEXT: }
// CHECK-NEXT: %7 = shape.cstr_require %6, "required broadcastable shapes"
// CHECK-NEXT: %c0_4 = arith.constant 0 : index
// CHECK-NEXT: %dim_5 = tensor.dim %arg0, %c0_4 : tensor<?xindex>
// CHECK-NEXT: %dim_6 = tensor.dim %arg1, %c0_4 : tensor<?xindex>
// CHECK-NEXT: %8 = arith.cmpi eq, %dim_5, %dim_6 : index
// CHECK-NEXT: %9 = scf.if %8 -> (i1) {
// CHECK-NEXT: %c1_8 = arith.constant 1 : index
// CHECK-NEXT: %true_9 = arith.constant true
// CHECK-NEXT: %14 = scf.for %arg2 = %c0_4 to %dim_5 step %c1_8 iter_args(%arg3 = %true_9) -> (i1) {
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2] : tensor<?xindex>
// CHECK-NEXT: %extracted_10 = tensor.extract %arg1[%arg2] : tensor<?xindex>
// CHECK-NEXT: %15 = arith.cmpi eq, %extracted, %extracted_10 : index
// CHECK-NEXT: %16 = arith.andi %arg3, %15 : i1
// CHECK-NEXT: scf.yield %16 : i1
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %14 : i1
// CHECK-NEXT: } else {
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: scf.yield %false : i1
// CHECK-NEXT: }
// CHECK-NEXT: %dim_7 = tensor.dim %generated, %c0_4 : tensor<?xindex>
// CHECK-NEXT: %10 = arith.cmpi eq, %dim_5, %dim_7 : index
// CHECK-NEXT: %11 = scf.if %10 -> (i1) {
// CHECK-NEXT: %c1_8 = arith.constant 1 : index
// CHECK-NEXT: %true_9 = arith.constant true
// CHECK-NEXT: %14 = scf.for %arg2 = %c0_4 to %dim_5 step %c1_8 iter_args(%arg3 = %true_9) -> (i1) {
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2] : tensor<?xindex>
// CHECK-NEXT: %extracted_10 = tensor.extract %generated[%arg2] : tensor<?xindex>
// CHECK-NEXT: %15 = arith.cmpi eq, %extracted, %extracted_10 : index
// CHECK-NEXT: %16 = arith.andi %arg3, %15 : i1
// CHECK-NEXT: scf.yield %16 : i1
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %14 : i1
// CHECK-NEXT: } else {
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: scf.yield %false : i1
// CHECK-NEXT: }
// CHECK-NEXT: %12 = arith.andi %9, %11 : i1
// CHECK-NEXT: %13 = shape.cstr_require %12, "required equal shapes"
// CHECK-NEXT: return %generated, %7, %13 : tensor<?xindex>, !shape.witness, !shape.witness
// CHECK-NEXT: }
// CHECK-NEXT: func.func @size() {
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: return
// CHECK-NEXT: }
