// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @elementwise
func.func @elementwise(%f: tensor<4xf32>, %i: tensor<4xi32>, %p: tensor<i1>) {
  // CHECK: stablehlo.abs %{{.*}}
  %0 = stablehlo.abs %f : tensor<4xf32>
  // CHECK: stablehlo.real %{{.*}}
  %1 = stablehlo.real %f : tensor<4xf32>
  // CHECK: stablehlo.imag %{{.*}}
  %2 = stablehlo.imag %f : tensor<4xf32>
  // CHECK: stablehlo.convert %{{.*}}
  %3 = stablehlo.convert %f : tensor<4xf32>
  // CHECK: stablehlo.negate %{{.*}}
  %4 = stablehlo.negate %f : tensor<4xf32>
  // CHECK: stablehlo.sign %{{.*}}
  %5 = stablehlo.sign %f : tensor<4xf32>
  // CHECK: stablehlo.cbrt %{{.*}}
  %6 = stablehlo.cbrt %f : tensor<4xf32>
  // CHECK: stablehlo.cosine %{{.*}}
  %7 = stablehlo.cosine %f : tensor<4xf32>
  // CHECK: stablehlo.exponential %{{.*}}
  %8 = stablehlo.exponential %f : tensor<4xf32>
  // CHECK: stablehlo.exponential_minus_one %{{.*}}
  %9 = stablehlo.exponential_minus_one %f : tensor<4xf32>
  // CHECK: stablehlo.log %{{.*}}
  %10 = stablehlo.log %f : tensor<4xf32>
  // CHECK: stablehlo.log_plus_one %{{.*}}
  %11 = stablehlo.log_plus_one %f : tensor<4xf32>
  // CHECK: stablehlo.logistic %{{.*}}
  %12 = stablehlo.logistic %f : tensor<4xf32>
  // CHECK: stablehlo.rsqrt %{{.*}}
  %13 = stablehlo.rsqrt %f : tensor<4xf32>
  // CHECK: stablehlo.sine %{{.*}}
  %14 = stablehlo.sine %f : tensor<4xf32>
  // CHECK: stablehlo.sqrt %{{.*}}
  %15 = stablehlo.sqrt %f : tensor<4xf32>
  // CHECK: stablehlo.tan %{{.*}}
  %16 = stablehlo.tan %f : tensor<4xf32>
  // CHECK: stablehlo.tanh %{{.*}}
  %17 = stablehlo.tanh %f : tensor<4xf32>
  // CHECK: stablehlo.ceil %{{.*}}
  %18 = stablehlo.ceil %f : tensor<4xf32>
  // CHECK: stablehlo.floor %{{.*}}
  %19 = stablehlo.floor %f : tensor<4xf32>
  // CHECK: stablehlo.round_nearest_afz %{{.*}}
  %20 = stablehlo.round_nearest_afz %f : tensor<4xf32>
  // CHECK: stablehlo.round_nearest_even %{{.*}}
  %21 = stablehlo.round_nearest_even %f : tensor<4xf32>
  // CHECK: stablehlo.not %{{.*}}
  %22 = stablehlo.not %i : tensor<4xi32>
  // CHECK: stablehlo.count_leading_zeros %{{.*}}
  %23 = stablehlo.count_leading_zeros %i : tensor<4xi32>
  // CHECK: stablehlo.popcnt %{{.*}}
  %24 = stablehlo.popcnt %i : tensor<4xi32>
  // CHECK: stablehlo.add %{{.*}}, %{{.*}}
  %25 = stablehlo.add %f, %f : tensor<4xf32>
  // CHECK: stablehlo.subtract %{{.*}}, %{{.*}}
  %26 = stablehlo.subtract %f, %f : tensor<4xf32>
  // CHECK: stablehlo.multiply %{{.*}}, %{{.*}}
  %27 = stablehlo.multiply %f, %f : tensor<4xf32>
  // CHECK: stablehlo.divide %{{.*}}, %{{.*}}
  %28 = stablehlo.divide %f, %f : tensor<4xf32>
  // CHECK: stablehlo.remainder %{{.*}}, %{{.*}}
  %29 = stablehlo.remainder %f, %f : tensor<4xf32>
  // CHECK: stablehlo.power %{{.*}}, %{{.*}}
  %30 = stablehlo.power %f, %f : tensor<4xf32>
  // CHECK: stablehlo.maximum %{{.*}}, %{{.*}}
  %31 = stablehlo.maximum %f, %f : tensor<4xf32>
  // CHECK: stablehlo.minimum %{{.*}}, %{{.*}}
  %32 = stablehlo.minimum %f, %f : tensor<4xf32>
  // CHECK: stablehlo.atan2 %{{.*}}, %{{.*}}
  %33 = stablehlo.atan2 %f, %f : tensor<4xf32>
  // CHECK: stablehlo.and %{{.*}}, %{{.*}}
  %34 = stablehlo.and %i, %i : tensor<4xi32>
  // CHECK: stablehlo.or %{{.*}}, %{{.*}}
  %35 = stablehlo.or %i, %i : tensor<4xi32>
  // CHECK: stablehlo.xor %{{.*}}, %{{.*}}
  %36 = stablehlo.xor %i, %i : tensor<4xi32>
  // CHECK: stablehlo.shift_left %{{.*}}, %{{.*}}
  %37 = stablehlo.shift_left %i, %i : tensor<4xi32>
  // CHECK: stablehlo.shift_right_arithmetic %{{.*}}, %{{.*}}
  %38 = stablehlo.shift_right_arithmetic %i, %i : tensor<4xi32>
  // CHECK: stablehlo.shift_right_logical %{{.*}}, %{{.*}}
  %39 = stablehlo.shift_right_logical %i, %i : tensor<4xi32>
  // CHECK: stablehlo.is_finite %{{.*}}
  %40 = stablehlo.is_finite %f : (tensor<4xf32>) -> tensor<4xi1>
  // CHECK: stablehlo.reduce_precision %{{.*}}, format = e5m10
  %41 = stablehlo.reduce_precision %f, format = e5m10 : tensor<4xf32>
  // CHECK: stablehlo.complex %{{.*}}, %{{.*}}
  %42 = stablehlo.complex %f, %f : tensor<4xcomplex<f32>>
  // CHECK: stablehlo.compare LT, %{{.*}}, %{{.*}}, TOTALORDER
  %43 = stablehlo.compare LT, %f, %f, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK: stablehlo.select %{{.*}}, %{{.*}}, %{{.*}}
  %44 = stablehlo.select %p, %f, %f : tensor<i1>, tensor<4xf32>
  // CHECK: stablehlo.clamp %{{.*}}, %{{.*}}, %{{.*}}
  %45 = stablehlo.clamp %f, %f, %f : tensor<4xf32>
  return
}

// CHECK-LABEL: @movement
func.func @movement(%m: tensor<4x4xf32>, %x: tensor<f32>, %i: tensor<i32>, %v: tensor<2xi32>) {
  // CHECK: stablehlo.constant dense<[1, 2]>
  %0 = stablehlo.constant dense<[1, 2]> : tensor<2xui8>
  // CHECK: stablehlo.iota dim = 1
  %1 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  // CHECK: stablehlo.dynamic_iota %{{.*}}, dim = 0
  %2 = stablehlo.dynamic_iota %v, dim = 0 : (tensor<2xi32>) -> tensor<?x?xi32>
  // CHECK: stablehlo.get_dimension_size %{{.*}}, dim = 1
  %3 = stablehlo.get_dimension_size %m, dim = 1 : (tensor<4x4xf32>) -> tensor<i32>
  // CHECK: stablehlo.bitcast_convert %{{.*}}
  %4 = stablehlo.bitcast_convert %x : (tensor<f32>) -> tensor<4xi8>
  // CHECK: stablehlo.broadcast_in_dim %{{.*}}, dims = [1]
  %5 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<2xi32>) -> tensor<3x2xi32>
  // CHECK: stablehlo.dynamic_broadcast_in_dim %{{.*}}, %{{.*}}, dims = []
  %6 = stablehlo.dynamic_broadcast_in_dim %x, %v, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
  // CHECK: stablehlo.reshape %{{.*}}
  %7 = stablehlo.reshape %m : (tensor<4x4xf32>) -> tensor<2x8xf32>
  // CHECK: stablehlo.dynamic_reshape %{{.*}}, %{{.*}}
  %8 = stablehlo.dynamic_reshape %m, %v : (tensor<4x4xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  // CHECK: stablehlo.transpose %{{.*}}, dims = [1, 0]
  %9 = stablehlo.transpose %m, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
  // CHECK: stablehlo.reverse %{{.*}}, dims = [0]
  %10 = stablehlo.reverse %m, dims = [0] : tensor<4x4xf32>
  // CHECK: stablehlo.slice %{{.*}} [0:1, 1:4:2]
  %11 = stablehlo.slice %m [0:1, 1:4:2] : (tensor<4x4xf32>) -> tensor<1x2xf32>
  // CHECK: stablehlo.pad %{{.*}}, %{{.*}}, low = [1, -1], high = [0, 0], interior = [1, 0]
  %12 = stablehlo.pad %m, %x, low = [1, -1], high = [0, 0], interior = [1, 0] : (tensor<4x4xf32>, tensor<f32>) -> tensor<8x3xf32>
  // CHECK: stablehlo.concatenate %{{.*}}, %{{.*}}, dim = 0
  %13 = stablehlo.concatenate %v, %v, dim = 0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  // CHECK: stablehlo.dynamic_slice %{{.*}}, %{{.*}}, %{{.*}}, sizes = [1, 2]
  %14 = stablehlo.dynamic_slice %m, %i, %i, sizes = [1, 2] : (tensor<4x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  // CHECK: stablehlo.dynamic_update_slice %{{.*}}, %{{.*}}, %{{.*}}
  %15 = stablehlo.dynamic_update_slice %v, %v, %i : (tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  // CHECK: "stablehlo.gather"(%{{.*}}, %{{.*}}) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}>
  %16 = "stablehlo.gather"(%m, %v) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<4x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  // CHECK: "stablehlo.scatter"(%{{.*}}, %{{.*}}, %{{.*}}) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  %17 = "stablehlo.scatter"(%v, %i, %i) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    stablehlo.return %b : tensor<i32>
  }) : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return
}

// CHECK-LABEL: @reductions
func.func @reductions(%f: tensor<4xf32>, %x: tensor<f32>, %p: tensor<i1>) {
  // CHECK: stablehlo.reduce(%{{.*}} init: %{{.*}}) applies stablehlo.add across dimensions = [0]
  %0 = stablehlo.reduce(%f init: %x) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  // CHECK: stablehlo.reduce(%{{.*}} init: %{{.*}}) across dimensions = [0]
  %1 = stablehlo.reduce(%f init: %x) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
   reducer(%a: tensor<f32>, %b: tensor<f32>) {
    stablehlo.return %b : tensor<f32>
  }
  // CHECK: "stablehlo.reduce_window"(%{{.*}}, %{{.*}}) <{window_dimensions = array<i64: 2>}> ({
  %2 = "stablehlo.reduce_window"(%f, %x) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
  // CHECK: "stablehlo.select_and_scatter"(%{{.*}}, %{{.*}}, %{{.*}}) <{window_dimensions = array<i64: 1>}> ({
  %3 = "stablehlo.select_and_scatter"(%f, %f, %x) <{window_dimensions = array<i64: 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  // CHECK: "stablehlo.sort"(%{{.*}}) <{dimension = 0
  %4 = "stablehlo.sort"(%f) <{dimension = 0 : i64}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %p : tensor<i1>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK: "stablehlo.map"(%{{.*}}, %{{.*}}) <{dimensions = array<i64: 0>}> ({
  %5 = "stablehlo.map"(%f, %f) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// CHECK-LABEL: @products
func.func @products(%m: tensor<4x4xf32>, %t: tensor<2x2x2xf32>) {
  // CHECK: stablehlo.dot %{{.*}}, %{{.*}}, precision = [DEFAULT, HIGH]
  %0 = stablehlo.dot %m, %m, precision = [DEFAULT, HIGH] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  // CHECK: stablehlo.dot_general %{{.*}}, %{{.*}}, batching_dims = [0] x [1], contracting_dims = [1] x [0]
  %1 = stablehlo.dot_general %m, %m, batching_dims = [0] x [1], contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4xf32>
  // CHECK: stablehlo.convolution(%{{.*}}, %{{.*}}) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = {{\[}}[1, 2]], reverse = [true]} {batch_group_count = 1
  %2 = stablehlo.convolution(%t, %t) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = [[1, 2]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  // CHECK: stablehlo.fft %{{.*}}, type = RFFT, length = [4]
  %3 = stablehlo.fft %m, type = RFFT, length = [4] : (tensor<4x4xf32>) -> tensor<4x3xcomplex<f32>>
  // CHECK: stablehlo.cholesky %{{.*}}, lower = true
  %4 = stablehlo.cholesky %m, lower = true : tensor<4x4xf32>
  // CHECK: "stablehlo.triangular_solve"(%{{.*}}, %{{.*}}) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}>
  %5 = "stablehlo.triangular_solve"(%m, %m) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// CHECK-LABEL: @control
func.func @control(%p: tensor<i1>, %i: tensor<i32>) {
  // CHECK: stablehlo.while(%{{.*}} = %{{.*}})
  %0 = stablehlo.while(%a = %p) : tensor<i1>
  cond {
    stablehlo.return %a : tensor<i1>
  } do {
    stablehlo.return %a : tensor<i1>
  }
  // CHECK: "stablehlo.if"(%{{.*}}) ({
  %1 = "stablehlo.if"(%p) ({
    stablehlo.return %i : tensor<i32>
  }, {
    stablehlo.return %i : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  // CHECK: "stablehlo.case"(%{{.*}}) ({
  %2 = "stablehlo.case"(%i) ({
    stablehlo.return %i : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  // CHECK: stablehlo.optimization_barrier %{{.*}}
  %3 = stablehlo.optimization_barrier %i : tensor<i32>
  // CHECK: stablehlo.composite "my.step" %{{.*}} {decomposition = @step}
  %4 = stablehlo.composite "my.step" %i {decomposition = @step} : (tensor<i32>) -> tensor<i32>
  // CHECK: stablehlo.custom_call @routine(%{{.*}})
  %5 = stablehlo.custom_call @routine(%i) : (tensor<i32>) -> tensor<i32>
  // CHECK: stablehlo.tuple %{{.*}}, %{{.*}}
  %6 = stablehlo.tuple %i, %p : tuple<tensor<i32>, tensor<i1>>
  // CHECK: stablehlo.get_tuple_element %{{.*}}[1]
  %7 = stablehlo.get_tuple_element %6[1] : (tuple<tensor<i32>, tensor<i1>>) -> tensor<i1>
  // CHECK: stablehlo.rng_bit_generator %{{.*}}, algorithm = PHILOX
  %8:2 = stablehlo.rng_bit_generator %i, algorithm = PHILOX : (tensor<i32>) -> (tensor<i32>, tensor<2xui32>)
  // CHECK: stablehlo.partition_id
  %9 = stablehlo.partition_id : tensor<ui32>
  // CHECK: stablehlo.replica_id
  %10 = stablehlo.replica_id : tensor<ui32>
  // CHECK: "stablehlo.all_gather"(%{{.*}})
  %11 = "stablehlo.all_gather"(%i) : (tensor<i32>) -> tensor<i32>
  // CHECK: "stablehlo.all_reduce"(%{{.*}})
  %12 = "stablehlo.all_reduce"(%i) : (tensor<i32>) -> tensor<i32>
  // CHECK: "stablehlo.all_to_all"(%{{.*}})
  %13 = "stablehlo.all_to_all"(%i) : (tensor<i32>) -> tensor<i32>
  // CHECK: "stablehlo.collective_broadcast"(%{{.*}})
  %14 = "stablehlo.collective_broadcast"(%i) : (tensor<i32>) -> tensor<i32>
  // CHECK: "stablehlo.collective_permute"(%{{.*}})
  %15 = "stablehlo.collective_permute"(%i) : (tensor<i32>) -> tensor<i32>
  // CHECK: "stablehlo.reduce_scatter"(%{{.*}})
  %16 = "stablehlo.reduce_scatter"(%i) : (tensor<i32>) -> tensor<i32>
  return
}

func.func private @step(tensor<i32>) -> tensor<i32>

// CHECK-LABEL: @statistics
func.func @statistics(%f: tensor<4xf32>) {
  // CHECK: "stablehlo.batch_norm_inference"
  %0 = "stablehlo.batch_norm_inference"(%f, %f, %f, %f, %f) <{epsilon = 0.5 : f32, feature_index = 0 : i64}> : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // CHECK: %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"
  %1:3 = "stablehlo.batch_norm_training"(%f, %f, %f) <{epsilon = 0.5 : f32, feature_index = 0 : i64}> : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
  // CHECK: #stablehlo.result_accuracy<atol = 5.000000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>
  %2 = stablehlo.exponential %f {result_accuracy = #stablehlo.result_accuracy<atol = 0.5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
  return
}
