// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file | pyopt --split-input-file -o /dev/null

// CHECK-LABEL: @patterns
// CHECK: memref.alloca() : memref<4xf32>
// CHECK: memref.alloc() : memref<400xf32>
// CHECK: memref.subview %alloca[%arg0] [1] [1]
// CHECK: vector.transfer_write %{{.*}}, %subview{{.*}}[%c0]
func.func @patterns(%i: index, %v: vector<2xf32>) -> f32 {
  %a = memref.alloc() {alignment = 16} : memref<4xf32>
  %b = memref.alloc() : memref<400xf32>
  %0 = memref.load %a[%i] : memref<4xf32>
  vector.transfer_write %v, %b[%i] : vector<2xf32>, memref<400xf32>
  memref.dealloc %a : memref<4xf32>
  memref.dealloc %b : memref<400xf32>
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(32)
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @views
// CHECK: memref.reinterpret_cast %arg0
func.func @views(%m: memref<*xf32>, %shape: memref<1xindex>) -> memref<?xf32> {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<1xindex>) -> memref<?xf32>
  return %0 : memref<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_ops
      transform.apply_patterns.memref.expand_strided_metadata
      transform.apply_patterns.memref.fold_memref_alias_ops
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @globals
// CHECK: memref.get_global @alloca :
// CHECK: memref.get_global @alloca_0 :
// CHECK: memref.global "private" @alloca : memref<2xf32>
func.func @globals() {
  %a = memref.alloca() : memref<2xf32>
  %b = memref.alloca() : memref<3xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloca">
    transform.memref.alloca_to_global %a : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @forward
// CHECK-NOT: memref
// CHECK: return %arg0
func.func @forward(%v: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xf32>
  vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  %0 = vector.transfer_read %a[%c0], %x {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  memref.dealloc %a : memref<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @through_views
// CHECK-NOT: memref
// CHECK: return %arg0
func.func @through_views(%v: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<32xi8>
  %a = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xf32>
  %corner = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  %0 = vector.transfer_read %corner[%c0], %x {in_bounds = [true]} : memref<4xf32, strided<[1]>>, vector<4xf32>
  return %0 : vector<4xf32>
}

// A later iteration reads what an earlier one stored, and only the last write is overwritten.
// CHECK-LABEL: @disturbed
// CHECK: transfer_write
// CHECK: transfer_read
// CHECK: transfer_write
// CHECK-NEXT: return
func.func @disturbed(%a: memref<4xf32>, %v: vector<4xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %0 = vector.transfer_read %a[%c0], %x {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
    vector.print %0 : vector<4xf32>
    memref.store %x, %a[%i] : memref<4xf32>
  }
  vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %f : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL: @independent
// CHECK: memref.alloca() : memref<7xf32>
// CHECK: memref.store %arg0, %subview
func.func @independent(%x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    %a = memref.alloca(%i) : memref<?xf32>
    memref.store %x, %a[%c0] : memref<?xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.make_loop_independent %a {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: llvm.func @to_llvm(%arg0: i32)
// CHECK: llvm.call @_mlir_memref_to_llvm_aligned_alloc
func.func @to_llvm(%n: index) {
  %a = memref.alloc(%n) : memref<?xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.dialect_to_llvm "memref"
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32, use_aligned_alloc = true, use_generic_functions = true}
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @structural
// CHECK: scf.if %arg0 -> (i64)
func.func @structural(%c: i1, %a: index, %b: index) -> index {
  %0 = scf.if %c -> index {
    scf.yield %a : index
  } else {
    scf.yield %b : index
  }
  return %0 : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["func"]} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @branches
// CHECK-NOT: scf.
// CHECK: cf.cond_br %arg0
// CHECK-NOT: scf.
// CHECK: return
func.func @branches(%c: i1, %n: index, %m: memref<?xindex>) -> index {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %1 = scf.if %c -> index {
      scf.yield %i : index
    } else {
      scf.yield %s : index
    }
    scf.yield %1 : index
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return %0 : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.scf_to_control_flow
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_ops = ["scf.yield"], legal_dialects = ["func", "arith", "cf", "memref"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @matrix_address
// CHECK: %[[VIEW:.*]] = memref.subview %arg0[%arg1, 0]
// CHECK: nvgpu.ldmatrix %[[VIEW]][%c0, %c0]
func.func @matrix_address(%m: memref<32x32xf16, 3>, %i: index) -> vector<4x2xf16> {
  %c0 = arith.constant 0 : index
  %0 = nvgpu.ldmatrix %m[%i, %c0] {numTiles = 4 : i32, transpose = false} : memref<32x32xf16, 3> -> vector<4x2xf16>
  return %0 : vector<4x2xf16>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}
