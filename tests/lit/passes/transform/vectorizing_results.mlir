// Masked vectors compute what the loops do, at sizes below those of the vectors.
// RUN: pyopt %s --transform-interpreter --test-transform-dialect-erase-schedule -o %t
// RUN: not grep -E 'linalg\.|tensor\.pad|insert_slice' %t
// RUN: pyrun %t -e main --entry-point-result=void | FileCheck %s

#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#i = affine_map<(i, j) -> (i)>
!matrix = tensor<?x?xi32>

func.func private @printMemrefI32(tensor<*xi32>)

func.func @show(%x: !matrix) {
  %any = tensor.cast %x : !matrix to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func @product(%a: !matrix, %b: !matrix, %c: !matrix) -> !matrix {
  %r = linalg.matmul {sizes3} ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
  return %r : !matrix
}

// The lanes that are masked off must not divide by zero.
func.func @quotients(%a: !matrix, %b: !matrix) -> !matrix {
  %r = linalg.generic {indexing_maps = [#ij, #ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : !matrix, !matrix) outs(%a : !matrix) attrs = {sizes2} {
  ^bb0(%x: i32, %y: i32, %z: i32):
    %q = arith.divsi %y, %x : i32
    linalg.yield %q : i32
  } -> !matrix
  return %r : !matrix
}

// Counts the columns, with a term that is the same in all iterations.
func.func @count(%a: !matrix, %total: tensor<?xi32>) -> tensor<?xi32> {
  %one = arith.constant 1 : i32
  %r = linalg.generic {indexing_maps = [#ij, #i], iterator_types = ["parallel", "reduction"]}
      ins(%a : !matrix) outs(%total : tensor<?xi32>) attrs = {sizes2} {
  ^bb0(%x: i32, %z: i32):
    %s = arith.addi %z, %one : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @gathered(%table: !matrix, %out: !matrix) -> !matrix {
  %r = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]}
      outs(%out : !matrix) attrs = {sizes2} {
  ^bb0(%z: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %x = tensor.extract %table[%j, %i] : !matrix
    linalg.yield %x : i32
  } -> !matrix
  return %r : !matrix
}

func.func @padded(%a: !matrix) -> !matrix {
  %nine = arith.constant 9 : i32
  %r = tensor.pad %a low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } {sizes2} : !matrix to !matrix
  return %r : !matrix
}

// What is around the slice stays.
func.func @inserted(%a: tensor<1x2xi32>, %b: !matrix) -> !matrix {
  %r = tensor.insert_slice %a into %b[1, 0] [1, 2] [1, 1] {sizes2} : tensor<1x2xi32> into !matrix
  return %r : !matrix
}

func.func @repacked(%a: !matrix, %tiles: tensor<?x?x2xi32>, %out: !matrix) -> !matrix {
  %zero = arith.constant 0 : i32
  %p = linalg.pack %a padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1]
      inner_tiles = [2] into %tiles {sizes3} : !matrix -> tensor<?x?x2xi32>
  %r = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %out {sizes3} : tensor<?x?x2xi32> -> !matrix
  return %r : !matrix
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a0 = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %b0 = arith.constant dense<[[10, 20, 30], [40, 50, 60]]> : tensor<2x3xi32>
  %c0 = arith.constant dense<1> : tensor<3x3xi32>
  %t0 = arith.constant dense<[0, 10, 20]> : tensor<3xi32>
  %row = arith.constant dense<[[7, 8]]> : tensor<1x2xi32>
  %a = tensor.cast %a0 : tensor<3x2xi32> to !matrix
  %b = tensor.cast %b0 : tensor<2x3xi32> to !matrix
  %c = tensor.cast %c0 : tensor<3x3xi32> to !matrix
  %t = tensor.cast %t0 : tensor<3xi32> to tensor<?xi32>

  // CHECK: 91, 121, 151
  // CHECK-NEXT: 191, 261, 331
  // CHECK-NEXT: 291, 401, 511
  %0 = call @product(%a, %b, %c) : (!matrix, !matrix, !matrix) -> !matrix
  call @show(%0) : (!matrix) -> ()
  // CHECK: 10, 20
  // CHECK-NEXT: 6, 12
  // CHECK-NEXT: 6, 10
  %1 = call @quotients(%a, %b) : (!matrix, !matrix) -> !matrix
  call @show(%1) : (!matrix) -> ()
  // CHECK: 2, 12, 22
  %2 = call @count(%a, %t) : (!matrix, tensor<?xi32>) -> tensor<?xi32>
  %counts = tensor.cast %2 : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%counts) : (tensor<*xi32>) -> ()
  // CHECK: 1, 3, 5
  // CHECK-NEXT: 2, 4, 6
  %3 = call @gathered(%a, %b) : (!matrix, !matrix) -> !matrix
  call @show(%3) : (!matrix) -> ()
  // CHECK: 40, 50, 60
  // CHECK-NEXT: 9, 9, 9
  %4 = call @padded(%b) : (!matrix) -> !matrix
  call @show(%4) : (!matrix) -> ()
  // CHECK: 1, 1, 1
  // CHECK-NEXT: 7, 8, 1
  // CHECK-NEXT: 1, 1, 1
  %5 = call @inserted(%row, %c) : (tensor<1x2xi32>, !matrix) -> !matrix
  call @show(%5) : (!matrix) -> ()
  // CHECK: 10, 20, 30
  // CHECK-NEXT: 40, 50, 60
  %tiles = tensor.empty(%c2, %c2) : tensor<?x?x2xi32>
  %out = tensor.empty(%c2, %c3) : !matrix
  %6 = call @repacked(%b, %tiles, %out) : (!matrix, tensor<?x?x2xi32>, !matrix) -> !matrix
  call @show(%6) : (!matrix) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %two = transform.structured.match attributes {sizes2} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %two vector_sizes [4, 4] {vectorize_nd_extract} : !transform.any_op
    %three = transform.structured.match attributes {sizes3} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %three vector_sizes [4, 4, 2] : !transform.any_op
    transform.yield
  }
}
