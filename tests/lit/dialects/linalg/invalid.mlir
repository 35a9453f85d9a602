// RUN: pyopt %s --mlir-version=22 --split-input-file --verify-diagnostics

func.func @too_few_maps(%a: tensor<4xf32>) {
  // expected-error @below {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @symbol_in_map(%a: tensor<4xf32>) {
  // expected-error @below {{unexpected symbols in indexing_map #1}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i)[n] -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @map_of_other_rank(%a: tensor<4xf32>) {
  // expected-error @below {{expected operand #1 rank (1) to match the result rank of indexing_map (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @loop_without_range(%a: tensor<4xf32>) {
  // expected-error @below {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0 + d1, d0))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @too_many_iterators(%a: tensor<4xf32>) {
  // expected-error @below {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @negative_index(%a: tensor<4xf32>) {
  // expected-error @below {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @index_past_the_end(%a: tensor<4xf32>) {
  // expected-error @below {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 7, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @unknown_iterator(%a: tensor<4xf32>) {
  // expected-error @below {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @missing_argument(%a: tensor<4xf32>) {
  // expected-error @below {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @argument_type(%a: tensor<4xf32>) {
  // expected-error @below {{expected type of bb argument #1 ('i32') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: i32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @yield_count(%a: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @below {{expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
    linalg.yield
  } -> tensor<4xf32>
  return
}

// -----

func.func @yield_type(%a: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: i32, %y: f32):
    // expected-error @below {{type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
    linalg.yield %x : i32
  } -> tensor<4xf32>
  return
}

// -----

func.func @missing_result(%a: tensor<4xf32>) {
  // expected-error @below {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @result_type(%a: tensor<4xf32>) {
  // expected-error @below {{expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return
}

// -----

func.func @tensor_and_memref(%a: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{expected to have pure tensor or buffer semantics}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @index_of_no_loop(%a: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @below {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @no_iterators(%a: tensor<4xf32>) {
  // expected-error @below {{expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = []} {}
  return
}

// -----

func.func @no_maps(%a: tensor<4xf32>) {
  // expected-error @below {{expected '{' to begin a region}}
  linalg.generic {iterator_types = []} {}
  return
}

// -----

func.func @no_body(%a: tensor<4xf32>) {
  // expected-error @below {{expected '{' to begin a region}}
  linalg.generic {indexing_maps = [], iterator_types = []} {}
  return
}

// -----

func.func @stray_index() {
  // expected-error @below {{expected parent op with LinalgOp interface}}
  linalg.index 0 : index
  return
}

// -----

func.func @foreign_attribute() {
  // expected-error @below {{attribute '"linalg.tile"' not supported by the linalg dialect}}
  arith.constant {linalg.tile} 0 : index
  return
}

// -----

func.func @operand_count(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.add ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  // expected-error @below {{[parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  return
}

// -----

func.func @sizes_disagree(%a: tensor<4xf32>, %b: tensor<5xf32>) {
  // expected-error @below {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.exp ins(%a : tensor<4xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @float_function_of_integers(%a: tensor<4xi8>, %b: tensor<4xi8>) {
  // expected-error @below {{unsupported non numeric type}}
  linalg.exp ins(%a : tensor<4xi8>) outs(%b : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----

func.func @difference_of_bools(%a: tensor<4xi1>) {
  // expected-error @below {{unsupported operation: sub with bools}}
  linalg.sub ins(%a, %a : tensor<4xi1>, tensor<4xi1>) outs(%a : tensor<4xi1>) -> tensor<4xi1>
  return
}

// -----

func.func @unsigned_floats(%a: tensor<4xf32>) {
  // expected-error @below {{unsupported operation: unsigned div not on uint}}
  linalg.div_unsigned ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @sum_of_indices(%a: tensor<4xindex>) {
  // expected-error @below {{Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'index' and 'index'}}
  linalg.add ins(%a, %a : tensor<4xindex>, tensor<4xindex>) outs(%a : tensor<4xindex>) -> tensor<4xindex>
  return
}

// -----

func.func @fill_with_tensor(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{expected op with scalar input}}
  linalg.fill ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  return
}

// -----

func.func @fill_with_other_type(%a: f64, %b: tensor<4xf32>) {
  // expected-error @below {{expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%a : f64) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  return
}

// -----

func.func @stride_count(%a: tensor<1x?x1xf32>) {
  // expected-error @below {{attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a, %a : tensor<1x?x1xf32>, tensor<1x?x1xf32>) outs(%a : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @zero_dilation(%a: tensor<1x?x1xf32>) {
  // expected-error @below {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {dilations = dense<0> : tensor<1xi64>} ins(%a, %a : tensor<1x?x1xf32>, tensor<1x?x1xf32>) outs(%a : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @zero_dilation_with_stride(%a: tensor<1x?x1xf32>) {
  // expected-error @below {{unexpected input index map for convolutions}}
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<0> : tensor<1xi64>} ins(%a, %a : tensor<1x?x1xf32>, tensor<1x?x1xf32>) outs(%a : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @matmul_foreign_loop(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) {
  // expected-error @below {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @matmul_broadcast(%a: tensor<4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) {
  // expected-error @below {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%a, %b : tensor<4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @matmul_repeated_loop(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) {
  // expected-error @below {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, i)>] ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @batch_map_count(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>, %c: tensor<2x4x4xf32>) {
  // expected-error @below {{Indexing_map attribute must have 3 affine maps.}}
  linalg.batch_matmul indexing_maps = [affine_map<(i, j, k, l) -> (i, j, l)>] ins(%a, %b : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @batch_not_first(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>, %c: tensor<2x4x4xf32>) {
  // expected-error @below {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(i, j, k, l) -> (j, i, l)>, affine_map<(i, j, k, l) -> (i, l, k)>, affine_map<(i, j, k, l) -> (i, j, k)>] ins(%a, %b : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @batch_broadcast(%a: tensor<4x4xf32>, %b: tensor<2x4x4xf32>, %c: tensor<2x4x4xf32>) {
  // expected-error @below {{Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(i, j, k, l) -> (i, j)>, affine_map<(i, j, k, l) -> (i, l, k)>, affine_map<(i, j, k, l) -> (i, j, k)>] ins(%a, %b : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @batch_output_rank(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>, %c: tensor<2x4x4xf32>) {
  // expected-error @below {{expects 2 dims, but got (3).}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(i, j, k, l) -> (i, j, l)>, affine_map<(i, j, k, l) -> (i, l, k)>, affine_map<(i, j, k, l) -> (i, j, k)>] ins(%a, %b : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @batch_output_order(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>, %c: tensor<2x4x4xf32>) {
  // expected-error @below {{Invalid output map result dimension.}}
  linalg.batch_matmul indexing_maps = [affine_map<(i, j, k, l) -> (i, j, l)>, affine_map<(i, j, k, l) -> (i, l, k)>, affine_map<(i, j, k, l) -> (i, k, j)>] ins(%a, %b : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @contract_without_maps(%a: tensor<4xf32>) {
  // expected-error @below {{expected 'indexing_maps' attribute}}
  linalg.contract ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @contract_nothing(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @contract_unused_loop(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{iteration space dim at index 1 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>] ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @contract_one_sided(%a: tensor<4x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{iteration space dim at index 1 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>] ins(%a, %b : tensor<4x4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @contract_rank(%a: tensor<4x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %b : tensor<4x4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @elementwise_kind(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{expected ElementwiseKind attribute}}
  linalg.elementwise kind=1 ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  return
}

// -----

func.func @elementwise_arity(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  // expected-error @below {{[parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  return
}

// -----

func.func @map_shape(%a: tensor<4xf32>, %b: tensor<?xf32>) {
  // expected-error @below {{expected shape of input (4) to match shape of output (-9223372036854775808)}}
  linalg.map { math.exp } ins(%a : tensor<4xf32>) outs(%b : tensor<?xf32>)
  return
}

// -----

func.func @map_arity(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) (%x: f32) { linalg.yield %x : f32 }
  return
}

// -----

func.func @reduce_unsorted(%a: tensor<2x4x4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order}}
  linalg.reduce { arith.addf } ins(%a : tensor<2x4x4xf32>) outs(%b : tensor<4xf32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_range(%a: tensor<4x4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>) outs(%b : tensor<4xf32>) dimensions = [2]
  return
}

// -----

func.func @reduce_rank(%a: tensor<2x4x4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{number of dimensions after reduction 2 doesn't match the init rank 1}}
  linalg.reduce { arith.addf } ins(%a : tensor<2x4x4xf32>) outs(%b : tensor<4xf32>) dimensions = [0]
  return
}

// -----

func.func @reduce_shape(%a: tensor<4x4xf32>, %b: tensor<?xf32>) {
  // expected-error @below {{init dimensions [-9223372036854775808] doesn't match input dimensions after reduction [4]}}
  linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>) outs(%b : tensor<?xf32>) dimensions = [0]
  return
}

// -----

func.func @reduce_element(%a: tensor<4x4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{output element type 'f32' does not match corresponding block argument type 'f64'}}
  linalg.reduce ins(%a : tensor<4x4xf32>) outs(%b : tensor<4xf32>) dimensions = [0] (%x: f32, %y: f64) { linalg.yield %x : f32 }
  return
}

// -----

func.func @transpose_repeats(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) {
  // expected-error @below {{permutation is not valid}}
  linalg.transpose ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) permutation = [0, 0]
  return
}

// -----

func.func @transpose_shape(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>) {
  // expected-error @below {{dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = 4}}
  linalg.transpose ins(%a : tensor<2x4x4xf32>) outs(%b : tensor<2x4x4xf32>) permutation = [1, 0, 2]
  return
}

// -----

func.func @transpose_no_list(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>) {
  // expected-error @below {{expected '['}}
  linalg.transpose ins(%a : tensor<2x4x4xf32>) outs(%b : tensor<2x4x4xf32>) permutation = 1
  return
}

// -----

func.func @broadcast_rank(%a: tensor<4xf32>, %b: tensor<2x4x4xf32>) {
  // expected-error @below {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 3}}
  linalg.broadcast ins(%a : tensor<4xf32>) outs(%b : tensor<2x4x4xf32>) dimensions = [0]
  return
}

// -----

func.func @broadcast_shape(%a: tensor<4x4xf32>, %b: tensor<2x4x4xf32>) {
  // expected-error @below {{input dim 0 should match init dim 0. input: 4, init: 2}}
  linalg.broadcast ins(%a : tensor<4x4xf32>) outs(%b : tensor<2x4x4xf32>) dimensions = [1]
  return
}

// -----

func.func @broadcast_repeats(%a: tensor<2xf32>, %b: tensor<2x4x4xf32>) {
  // expected-error @below {{expected operand #0 rank (1) to match the result rank of indexing_map (2)}}
  linalg.broadcast ins(%a : tensor<2xf32>) outs(%b : tensor<2x4x4xf32>) dimensions = [1, 1]
  return
}

// -----

func.func @pack_zero_tile(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %i: i32) {
  // expected-error @below {{invalid zero tile factor}}
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_position(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %i: i32) {
  // expected-error @below {{invalid inner_dims_pos vector}}
  linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_partial_permutation(%a: tensor<8x8xf32>, %b: tensor<2x8x4xf32>, %i: i32) {
  // expected-error @below {{outer_dims_perm must be a permutation or empty}}
  linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x8xf32> -> tensor<2x8x4xf32>
  return
}

// -----

func.func @pack_rank(%a: tensor<8xf32>, %b: tensor<2x4x1xf32>, %i: i32) {
  // expected-error @below {{packed rank != (unpacked rank + num tiling factors), got 3 != 2}}
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4x1xf32>
  return
}

// -----

func.func @pack_tile_size(%a: tensor<8xf32>, %b: tensor<2x?xf32>, %i: i32) {
  // expected-error @below {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x?xf32>
  return
}

// -----

func.func @pack_partial_tile(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %i: i32) {
  // expected-error @below {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_padding_type(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %i: i32) {
  // expected-error @below {{expected padding_value has 'f32' but got: 'i32'}}
  linalg.pack %a padding_value(%i : i32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @unpack_tile_count(%a: tensor<3x4xf32>, %b: tensor<8xf32>, %i: i32) {
  // expected-error @below {{expected 'tensor<2x4xf32>' for the packed domain value, got 'tensor<3x4xf32>'}}
  linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @softmax_dimension(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  return
}

// -----

func.func @softmax_shape(%a: tensor<4x4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{incompatible output shape}}
  linalg.softmax dimension(0) ins(%a : tensor<4x4xf32>) outs(%b : tensor<4xf32>)  -> tensor<4xf32>
  return
}

// -----

func.func @winograd_filter(%a: tensor<2x4x3x5xf32>, %b: tensor<6x6x5x2xf32>) {
  // expected-error @below {{expect filter height either equals to r or 1}}
  linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x4x3x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @winograd_input(%a: tensor<2x10x10x5xf32>, %b: tensor<6x6x2x3x2x5xf32>) {
  // expected-error @below {{the output shape is not expected}}
  linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%b : tensor<6x6x2x3x2x5xf32>) -> tensor<6x6x2x3x2x5xf32>
  return
}

// -----

func.func @winograd_output(%a: tensor<5x6x2x2x2x2xf32>, %b: tensor<2x8x8x2xf32>) {
  // expected-error @below {{expect input height equals to input tile size}}
  linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<5x6x2x2x2x2xf32>) outs(%b : tensor<2x8x8x2xf32>) -> tensor<2x8x8x2xf32>
  return
}
