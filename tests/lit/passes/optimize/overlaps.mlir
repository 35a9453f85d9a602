// RUN: pyopt %s --version-on-overlap | FileCheck %s

!m = memref<8xf32>
memref.global "private" @state : !m = uninitialized

// CHECK-LABEL: func.func @copy(
// CHECK-COUNT-2: memref.extract_aligned_pointer_as_index
// CHECK: scf.if
// CHECK-NEXT: call @copy_overlapping(%arg0, %arg1)
// CHECK-NEXT: else
// CHECK-NEXT: call @copy_distinct(%arg0, %arg1)
// CHECK-LABEL: func.func private @copy_distinct(%arg0: memref<8xf32> {pyopt.distinct},
// CHECK-NEXT: linalg.copy
// CHECK-LABEL: func.func private @copy_overlapping(
// CHECK-NOT: linalg
// CHECK: scf.for
func.func @copy(%a: !m, %b: !m) {
  linalg.copy ins(%a : !m) outs(%b : !m)
  return
}

// CHECK-LABEL: func.func @save(
// CHECK: memref.get_global @state
// CHECK: call @save_overlapping
func.func @save(%a: !m) {
  %0 = memref.get_global @state : !m
  linalg.copy ins(%a : !m) outs(%0 : !m)
  return
}

// CHECK-LABEL: func.func @promised(
// CHECK-NEXT: linalg.copy
func.func @promised(%a: !m, %b: !m {llvm.noalias}) {
  linalg.copy ins(%a : !m) outs(%b : !m)
  return
}

// Its one caller shows that the two are distinct.
// CHECK-LABEL: func.func private @local(
// CHECK-NEXT: linalg.copy
func.func private @local(%a: !m, %b: !m) {
  linalg.copy ins(%a : !m) outs(%b : !m)
  return
}

// CHECK-LABEL: func.func @only_reads(
// CHECK-NOT: scf.if
func.func @only_reads(%a: !m, %b: !m) -> !m {
  %0 = memref.alloc() : !m
  call @local(%a, %0) : (!m, !m) -> ()
  linalg.add ins(%0, %b : !m, !m) outs(%0 : !m)
  return %0 : !m
}
