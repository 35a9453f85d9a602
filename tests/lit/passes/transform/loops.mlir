// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file | pyopt --split-input-file -o /dev/null

// CHECK-LABEL: @forall
// CHECK: scf.for
// CHECK-NEXT: scf.for
// CHECK: scf.for
// CHECK-NEXT: memref.store
// CHECK-NEXT: }
// CHECK-NOT: scf.for
// CHECK: memref.store
func.func @forall(%m: memref<?xindex>, %n: index) {
  scf.forall (%i, %j) in (%n, 2) {
    memref.store %j, %m[%i] : memref<?xindex>
  } {a}
  scf.forall (%i) in (%n) {
    memref.store %i, %m[%i] : memref<?xindex>
  } {b}
  scf.forall (%i) in (1) {
    memref.store %i, %m[%i] : memref<?xindex>
  } {c}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["scf.forall"]} attributes {a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.forall"]} attributes {b} in %root : (!transform.any_op) -> !transform.any_op
    %c = transform.structured.match ops{["scf.forall"]} attributes {c} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.forall_to_for %a : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p = transform.loop.forall_to_parallel %b : (!transform.any_op) -> !transform.any_op
    transform.loop.parallel_for_to_nested_fors %p : (!transform.any_op) -> !transform.any_op
    transform.loop.promote_if_one_iteration %c : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @siblings
// CHECK: %[[R:.*]]:2 = scf.for
// CHECK-NEXT: arith.addf
// CHECK-NEXT: arith.mulf
// CHECK: return %[[R]]#0, %[[R]]#1
func.func @siblings(%n: index, %x: f32, %c: i1) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %1 = arith.addf %s, %x : f32
    scf.yield %1 : f32
  } {a}
  %2 = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %3 = scf.if %c -> f32 {
      scf.yield %s : f32
    } else {
      %4 = arith.mulf %s, %x : f32
      scf.yield %4 : f32
    }
    scf.yield %3 : f32
  } {b}
  return %0, %2 : f32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %if take_else_branch : (!transform.any_op) -> ()
    %a = transform.structured.match ops{["scf.for"]} attributes {a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes {b} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %both : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @nests
// CHECK: affine.delinearize_index
// CHECK: affine.for %{{.*}} = 0 to 4 step 2
// CHECK: affine.for %{{.*}} = 0 to 6 step 3
// CHECK: scf.for
// CHECK: scf.for %{{.*}} = %c0 to %c5 step %c1 iter_args(%{{.*}}, %{{.*}}) -> (index, index)
// CHECK: scf.for
// CHECK: scf.for
func.func @nests(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c5 step %c1 {
      memref.store %i, %m[%j] : memref<?xindex>
    }
  } {a}
  affine.for %i = 0 to 4 {
    affine.store %i, %m[%i] : memref<?xindex>
  } {b}
  affine.for %i = 0 to 6 {
    affine.store %i, %m[%i] : memref<?xindex>
  } {c}
  scf.for %i = %c0 to %c4 step %c1 {
    %0 = scf.for %j = %c0 to %c5 step %c1 iter_args(%s = %i) -> index {
      %1 = arith.addi %s, %j : index
      scf.yield %1 : index
    }
    memref.store %0, %m[%i] : memref<?xindex>
  } {d}
  scf.for %i = %c0 to %c5 step %c4 {
    memref.store %i, %m[%i] : memref<?xindex>
  } {e}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["scf.for"]} attributes {a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["affine.for"]} attributes {b} in %root : (!transform.any_op) -> !transform.any_op
    %c = transform.structured.match ops{["affine.for"]} attributes {c} in %root : (!transform.any_op) -> !transform.any_op
    %d = transform.structured.match ops{["scf.for"]} attributes {d} in %root : (!transform.any_op) -> !transform.any_op
    %e = transform.structured.match ops{["scf.for"]} attributes {e} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.coalesce %a : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %b {factor = 2} : !transform.any_op
    transform.loop.unroll_and_jam %c {factor = 3} : !transform.any_op
    transform.loop.unroll_and_jam %d {factor = 2} : !transform.any_op
    transform.loop.peel %e : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @last_index
// CHECK-NOT: affine.min
// CHECK: return
func.func @last_index() {
  scf.forall (%i) = (0) to (10) step (4) {
    %0 = affine.min affine_map<(d0) -> (8, d0)>(%i) {b}
    vector.print %0 : index
  }
  return
}

// CHECK-LABEL: @extrema
// CHECK: %[[X:.*]] = call @small
// CHECK: affine.min affine_map<()[s0] -> (7, s0)>()[%arg0]
// CHECK: return %[[X]],
func.func private @small() -> index
func.func @extrema(%n: index) -> (index, index) {
  %x = call @small() : () -> index
  %0 = affine.min affine_map<()[s0] -> (s0, 4)>()[%x] {a}
  %1 = affine.min affine_map<()[s0] -> (s0, 7, s0 + 1)>()[%n] {b}
  return %0, %1 : index, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %x = transform.structured.match ops{["func.call"]} in %root : (!transform.any_op) -> !transform.any_op
    %a = transform.structured.match ops{["affine.min"]} attributes {a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["affine.min"]} attributes {b} in %root : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_bounded_affine_ops %a with [%x : !transform.any_op] within [0] and [4] : !transform.any_op
    transform.affine.simplify_min_max_affine_ops %b : !transform.any_op
    transform.yield
  }
}

// -----

// The index of a loop that runs once is a constant, and the fill keeps the cast before it.
// CHECK-LABEL: func @one_short_tile
// CHECK-NOT: affine.
// CHECK: tensor.cast
// CHECK: linalg.fill {{.*}} : tensor<?xf32>)
func.func @one_short_tile(%x: f32) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c7 step %c8 {
    %size = affine.min affine_map<(i) -> (7 - i, 8)>(%i)
    %empty = tensor.empty(%size) : tensor<?xf32>
    %0 = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    func.call @use(%0) : (tensor<?xf32>) -> ()
  }
  return
}
func.func private @use(tensor<?xf32>)

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.scf.for_loop_canonicalization } : !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.linalg.tiling_canonicalization } : !transform.any_op
    transform.yield
  }
}
