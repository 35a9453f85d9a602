// RUN: pyopt %s --affine-loop-coalescing --cse --mlir-print-local-scope | FileCheck %s

func.func private @use(index, index)
func.func private @use32(i32, i32)

// Two negative bounds must not make a positive product.
// CHECK-LABEL: @affine_loops
// CHECK: %[[N:.*]] = affine.max affine_map<()[s0] -> (s0, 0)>
// CHECK: affine.for %[[K:.*]] = 0 to
// CHECK-NEXT: %[[J:.*]] = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%[[K]])[%[[N]]]
// CHECK-NEXT: %[[I:.*]] = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%[[K]])[%[[N]]]
// CHECK-NEXT: call @use(%[[I]], %[[J]])
func.func @affine_loops(%m: index, %n: index) {
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      func.call @use(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @scf_loops
// CHECK: scf.for %[[K:.*]] = %c0 to %c12 step %c1
// CHECK-NEXT: affine.delinearize_index %[[K]] into (3, 4)
// CHECK: scf.for %[[L:.*]] = %c0_i32 to
// CHECK-NEXT: %[[J:.*]] = arith.remsi %[[L]], %c5_i32
// CHECK-NEXT: %[[I:.*]] = arith.divsi %[[L]], %c5_i32
// CHECK-NEXT: call @use32(%[[I]], %[[J]])
func.func @scf_loops(%n: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c2 to %c7 step %c2 {
    scf.for %j = %c1 to %c5 step %c1 {
      func.call @use(%i, %j) : (index, index) -> ()
    }
  }
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  scf.for %i = %zero to %n step %one : i32 {
    scf.for %j = %zero to %five step %one : i32 {
      func.call @use32(%i, %j) : (i32, i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: @triangle
// CHECK-COUNT-2: affine.for
func.func @triangle() {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      func.call @use(%i, %j) : (index, index) -> ()
    }
  }
  return
}
