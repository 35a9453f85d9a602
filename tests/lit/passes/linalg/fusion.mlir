// RUN: pyopt %s --linalg-fuse-elementwise-ops --mlir-print-local-scope | FileCheck %s

#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
#unary = {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
#binary = {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
!v = tensor<4xf32>
!m = tensor<4x4xf32>

// CHECK-LABEL: @chain
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0 : tensor<4xf32>) outs(%[[EMPTY]] :
// CHECK-NEXT: ^bb0(%in: f32, %out: f32):
// CHECK-NEXT: %[[E:.*]] = math.exp %in
// CHECK-NEXT: arith.addf %[[E]], %in
func.func @chain(%a: !v) -> !v {
  %0 = linalg.generic #unary ins(%a : !v) outs(%a : !v) {
  ^bb0(%x: f32, %o: f32):
    %e = math.exp %x : f32
    linalg.yield %e : f32
  } -> !v
  %1 = linalg.generic #binary ins(%0, %a : !v, !v) outs(%a : !v) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> !v
  return %1 : !v
}

// CHECK-LABEL: @indices_follow_the_transposition
// CHECK: %[[J:.*]] = linalg.index 1
// CHECK-NEXT: linalg.yield %[[J]]
func.func @indices_follow_the_transposition(%a: tensor<4x4xindex>) -> tensor<4x4xindex> {
  %0 = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]} outs(%a : tensor<4x4xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4x4xindex>
  %1 = linalg.generic {indexing_maps = [#ji, #ij], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<4x4xindex>) outs(%a : tensor<4x4xindex>) {
  ^bb0(%x: index, %o: index):
    linalg.yield %x : index
  } -> tensor<4x4xindex>
  return %1 : tensor<4x4xindex>
}

// As an init, %b would be added to once for each column.
// CHECK-LABEL: @broadcast_producer_reads_its_init
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%{{[0-9]+}} : tensor<4x4xf32>)
// CHECK-NEXT: ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT: arith.addf %in, %in_0
func.func @broadcast_producer_reads_its_init(%a: !v, %b: !v, %m: !m) -> !m {
  %0 = linalg.generic #unary ins(%a : !v) outs(%b : !v) {
  ^bb0(%x: f32, %o: f32):
    %s = arith.addf %x, %o : f32
    linalg.yield %s : f32
  } -> !v
  %1 = linalg.generic {indexing_maps = [#row, #ij], iterator_types = ["parallel", "parallel"]} ins(%0 : !v) outs(%m : !m) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> !m
  return %1 : !m
}

// CHECK-LABEL: @producer_reads_memory
// CHECK: memref.load
// CHECK: memref.store
// CHECK: math.exp
func.func @producer_reads_memory(%a: !v, %cell: memref<f32>, %new: f32) -> !v {
  %0 = linalg.generic #unary ins(%a : !v) outs(%a : !v) {
  ^bb0(%x: f32, %o: f32):
    %old = memref.load %cell[] : memref<f32>
    linalg.yield %old : f32
  } -> !v
  memref.store %new, %cell[] : memref<f32>
  %1 = linalg.generic #unary ins(%0 : !v) outs(%a : !v) {
  ^bb0(%x: f32, %o: f32):
    %e = math.exp %x : f32
    linalg.yield %e : f32
  } -> !v
  return %1 : !v
}

// CHECK-LABEL: @partly_written_init
// CHECK-NEXT: outs(%arg1 :
func.func @partly_written_init(%a: !v, %m: !m) -> !m {
  %0 = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%a : !v) outs(%m : !m) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> !m
  return %0 : !m
}

// CHECK-LABEL: @known_inputs
// CHECK-NOT: ins(
// CHECK: arith.mulf %arg1, %cst : f32
func.func @known_inputs(%a: !v, %x: f32) -> !v {
  %twos = arith.constant dense<2.0> : !v
  %xs = linalg.fill ins(%x : f32) outs(%a : !v) -> !v
  %0 = linalg.generic #binary ins(%xs, %twos : !v, !v) outs(%a : !v) {
  ^bb0(%p: f32, %q: f32, %o: f32):
    %r = arith.mulf %p, %q : f32
    linalg.yield %r : f32
  } -> !v
  return %0 : !v
}

// CHECK-LABEL: @transposed_constant
// CHECK-NEXT: arith.constant dense<{{\[}}[1, 4], [2, 5], [3, 6]]>
func.func @transposed_constant(%out: tensor<3x2xi16>) -> tensor<3x2xi16> {
  %c = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %t = linalg.transpose ins(%c : tensor<2x3xi16>) outs(%out : tensor<3x2xi16>) permutation = [1, 0]
  return %t : tensor<3x2xi16>
}

// CHECK-LABEL: @unused_accumulation
// CHECK: %{{[0-9]+}} = linalg.generic
// CHECK-NOT: arith.addf
// CHECK: return
func.func @unused_accumulation(%a: !v) -> !v {
  %0:2 = linalg.generic #binary ins(%a : !v) outs(%a, %a : !v, !v) {
  ^bb0(%x: f32, %o: f32, %sum: f32):
    %e = math.exp %x : f32
    %s = arith.addf %x, %sum : f32
    linalg.yield %e, %s : f32, f32
  } -> (!v, !v)
  return %0#0 : !v
}

// CHECK-LABEL: @collapse_moves_down
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<2x3xindex>)
// CHECK: affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 3)>
// CHECK: tensor.collapse_shape
func.func @collapse_moves_down(%a: tensor<2x3xindex>, %out: tensor<6xindex>) -> tensor<6xindex> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xindex> into tensor<6xindex>
  %0 = linalg.generic #unary ins(%flat : tensor<6xindex>) outs(%out : tensor<6xindex>) {
  ^bb0(%x: index, %o: index):
    %i = linalg.index 0 : index
    %s = arith.addi %x, %i : index
    linalg.yield %s : index
  } -> tensor<6xindex>
  return %0 : tensor<6xindex>
}

// CHECK-LABEL: @expansion_moves_up
// CHECK: %[[HALF:.*]] = arith.divui
// CHECK: tensor.expand_shape %arg0 {{.*}} output_shape [3, %[[HALF]], 2]
// CHECK: linalg.transpose {{.*}} permutation = [1, 2, 0]
// CHECK-NEXT: return
func.func @expansion_moves_up(%a: tensor<3x?xf32>, %out: tensor<?x3xf32>, %n: index) -> tensor<?x2x3xf32> {
  %t = linalg.transpose ins(%a : tensor<3x?xf32>) outs(%out : tensor<?x3xf32>) permutation = [1, 0]
  %two = arith.constant 2 : index
  %half = arith.divui %n, %two : index
  %e = tensor.expand_shape %t [[0, 1], [2]] output_shape [%half, 2, 3] : tensor<?x3xf32> into tensor<?x2x3xf32>
  return %e : tensor<?x2x3xf32>
}

// CHECK-LABEL: @reshapes_pass_a_pad
// CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<2x3x2x2x5xf32>
// CHECK: tensor.pad %{{.*}} low[0, 0, 0, 0, 1] high[0, 0, 0, 0, 2]
// CHECK: tensor.collapse_shape {{.*}} into tensor<6x2x2x8xf32>
func.func @reshapes_pass_a_pad(%a: tensor<2x3x4x5xf32>, %x: f32) -> tensor<6x2x2x8xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2], [3]] : tensor<2x3x4x5xf32> into tensor<6x4x5xf32>
  %p = tensor.pad %c low[0, 0, 1] high[0, 0, 2] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<6x4x5xf32> to tensor<6x4x8xf32>
  %e = tensor.expand_shape %p [[0], [1, 2], [3]] output_shape [6, 2, 2, 8] : tensor<6x4x8xf32> into tensor<6x2x2x8xf32>
  return %e : tensor<6x2x2x8xf32>
}

// CHECK-LABEL: @output_shape_contradicts_type
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: tensor.expand_shape
func.func @output_shape_contradicts_type(%a: tensor<?xf32>, %n: index) -> tensor<?x2xf32> {
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}
