// RUN: pyopt %s --split-input-file --transform-interpreter | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: transform.named_sequence @__transform_main
// tests/test_transform_operands.py runs each case that has a CALL line, before and after.

// An init that is overwritten is not copied in.
// CHECK-LABEL: func @overwritten(
// CHECK-NOT: linalg.copy
// CHECK: linalg.generic
// CHECK: linalg.copy
func.func @overwritten(%o: memref<8xf32>, %x: f32) {
  %part = memref.subview %o[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%part : memref<4xf32, strided<[1]>>) {
  ^bb0(%old: f32):
    linalg.yield %x : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.promote %0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Tiles are copied to buffers that fit the largest.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: memref.alloc() {alignment = 32 : i64} : memref<48xi8>
// CHECK: linalg.matmul
// CHECK: linalg.copy
// CHECK-COUNT-3: memref.dealloc
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %o: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%o : memref<?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %1 = transform.structured.promote %t {alignment = 32} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// The op takes the whole buffers.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: memref.alloca()
// CHECK: linalg.fill
// CHECK-NOT: dealloc
// CHECK: return
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %o: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%o : memref<?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %1 = transform.structured.promote %t {use_full_tiles_by_default, use_alloca} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// One buffer, of the size of the tile.
// CHECK-LABEL: func @f(
// CHECK: memref<?xi8, 3>
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %o: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%o : memref<?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %1 = transform.structured.promote %t {operands_to_promote = [1], use_original_subview_size, memory_space = 3} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A tensor that is read is copied.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: bufferization.alloc_tensor
// CHECK: materialize_in_destination %arg0
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %0[0] : (!transform.any_op) -> !transform.any_value
    %1 = transform.structured.promote_tensor %v : !transform.any_value
    transform.yield
  }
}

// -----

// One that is not is only allocated.
// CHECK-LABEL: func @f(
// CHECK: alloc_tensor({{.*}}) {memory_space = 1 : i64}
// CHECK-NEXT: linalg.copy
func.func @f(%a0: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.copy ins(%a0 : tensor<?xf32>) outs(%o : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.copy"]} in %r : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %0[1] : (!transform.any_op) -> !transform.any_value
    %1 = transform.structured.promote_tensor to 1 %v : !transform.any_value
    transform.yield
  }
}

// -----

// A pad is written to its buffer.
// CALL: 3x4
// CHECK-LABEL: func @f(
// CHECK: memref.alloc
// CHECK: linalg.fill
// CHECK: memref.subview
// CHECK: materialize_in_destination
// CHECK: to_tensor {{.*}} restrict writable
func.func @f(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x7xf32> {
  %n = arith.constant 3 : index
  %0 = tensor.pad %a low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %r : (!transform.any_op) -> !transform.any_op
    %b, %n = transform.structured.bufferize_to_allocation %0 {} : !transform.any_op
    transform.yield
  }
}

// -----

// With other ops.
// CHECK-LABEL: func @f(
// CHECK: memref.alloca
// CHECK: linalg.generic
// CHECK: linalg.copy
func.func @f(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x7xf32> {
  %n = arith.constant 3 : index
  %0 = tensor.pad %a low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %k = arith.index_cast %j : index to i32
    %w = arith.sitofp %k : i32 to f32
    tensor.yield %w : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %r : (!transform.any_op) -> !transform.any_op
    %b, %n = transform.structured.bufferize_to_allocation %0 {memcpy_op = "linalg.copy", alloc_op = "memref.alloca"} : !transform.any_op
    transform.yield
  }
}

// -----

// An op is bufferized alone.
// CHECK-LABEL: func @f(
// CHECK: memref.copy
// CHECK: linalg.matmul {{.*}} outs(%alloc : memref<?x?xf32, 4>)
// CHECK: memref.dealloc
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %b, %n = transform.structured.bufferize_to_allocation %0 {memcpy_op = "memref.copy", emit_dealloc, memory_space = 4} : !transform.any_op
    transform.yield
  }
}

// -----

// Or just its init.
// CALL: 7x5 5x9 7x9
// CHECK-LABEL: func @f(
// CHECK: %[[T:.*]] = bufferization.to_tensor
// CHECK: outs(%[[T]] :
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %b, %n = transform.structured.bufferize_to_allocation %0 {bufferize_destination_only} : !transform.any_op
    transform.yield
  }
}

// -----

// A new tensor that is a copy keeps its contents.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: materialize_in_destination %arg0
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = bufferization.alloc_tensor() copy(%a) : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["bufferization.alloc_tensor"]} in %r : (!transform.any_op) -> !transform.any_op
    %b, %n = transform.structured.bufferize_to_allocation %0 {} : !transform.any_op
    transform.yield
  }
}

// -----

// A masked write.
// CHECK-LABEL: func @f(
// CHECK: vector.transfer_write %arg1, %alloc
// CHECK: to_tensor %alloc restrict writable
func.func @f(%o: tensor<?xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<?xf32> {
  %0 = vector.mask %m { vector.transfer_write %v, %o[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["vector.mask"]} in %r : (!transform.any_op) -> !transform.any_op
    %b, %n = transform.structured.bufferize_to_allocation %0 {} : !transform.any_op
    transform.yield
  }
}

// -----

// A pad gets a destination.
// CALL: 3x4
// CHECK-LABEL: func @f(
// CHECK: tensor.empty
// CHECK: linalg.fill
// CHECK: tensor.insert_slice
func.func @f(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x7xf32> {
  %n = arith.constant 3 : index
  %0 = tensor.pad %a low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %k = arith.constant 2.0 : f32
    tensor.yield %k : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// One that only copies.
// CALL: 3x4
// CHECK-LABEL: func @f(
// CHECK: bufferization.alloc_tensor
// CHECK: linalg.copy
func.func @f(%a: tensor<?x4xf32>, %v: f32) -> tensor<?x4xf32> {
  %n = arith.constant 3 : index
  %0 = tensor.pad %a nofold low[0, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// A generated tensor.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.index 1
func.func @f(%a: f32) -> tensor<2x3xf32> {
  %0 = tensor.generate {
  ^bb0(%i: index, %j: index):
    %k = arith.index_cast %j : index to i32
    %w = arith.sitofp %k : i32 to f32
    tensor.yield %w : f32
  } : tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.generate"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Listed elements.
// CALL:
// CHECK-LABEL: func @f(
// CHECK-COUNT-2: tensor.insert 
func.func @f(%a: f32, %b: f32) -> tensor<1x2xf32> {
  %0 = tensor.from_elements %a, %b : tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.from_elements"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// An insertion copies.
// CALL: 1x2 3x4
// CHECK-LABEL: func @f(
// CHECK: tensor.extract_slice
// CHECK: linalg.copy
// CHECK: tensor.insert_slice
func.func @f(%a: tensor<1x2xf32>, %o: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = tensor.insert_slice %a into %o[1, 1] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.insert_slice_to_copy %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// Also one of a lower rank.
// CALL: 2 3x4
// CHECK-LABEL: func @f(
// CHECK: to tensor<2xf32>
// CHECK: linalg.copy
func.func @f(%a: tensor<2xf32>, %o: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = tensor.insert_slice %a into %o[1, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.insert_slice_to_copy %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// A copy between buffers.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: memref.copy
func.func @f(%a: memref<4xf32>, %o: memref<4xf32>) {
  linalg.copy ins(%a : memref<4xf32>) outs(%o : memref<4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.copy"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.linalg_copy_to_memref %0 : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// An input is computed in the init.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.fill {{.*}} outs(%arg2
// CHECK: %[[M:.*]] = linalg.matmul
// CHECK: linalg.negf {{.*}} outs(%[[M]] :
func.func @f(%a: tensor<3x4xf32>, %b: tensor<4x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<3x5xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<3x5xf32>) -> tensor<3x5xf32>
  %m = linalg.matmul ins(%a, %b : tensor<3x4xf32>, tensor<4x5xf32>) outs(%f : tensor<3x5xf32>) -> tensor<3x5xf32>
  %0 = linalg.negf ins(%m : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.structured.eliminate_empty_tensors %0 : !transform.any_op
    transform.yield
  }
}

// -----

// An input that a loop computes is computed in the init too.
// CALL:
// CHECK-LABEL: func @f(
// CHECK: linalg.copy {{.*}} outs(%arg1
func.func @f(%a: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty() : tensor<4xf32>
  %start = linalg.copy ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %m = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %start) -> tensor<4xf32> {
    %x = tensor.extract %a[%c3] : tensor<4xf32>
    %next = tensor.insert %x into %t[%i] : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  %0 = linalg.negf ins(%m : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.structured.eliminate_empty_tensors %0 : !transform.any_op
    transform.yield
  }
}

// -----

// One element is copied to the slice as it stands.
// CHECK-LABEL: func @f(
// CHECK: linalg.copy ins(%arg0 : tensor<f32>) outs(%{{.*}} : tensor<1x1xf32>)
func.func @f(%a: tensor<f32>, %o: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = tensor.insert_slice %a into %o[1, 1] [1, 1] [1, 1] : tensor<f32> into tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %r : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.insert_slice_to_copy %0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
