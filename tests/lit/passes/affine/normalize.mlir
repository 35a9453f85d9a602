// RUN: pyopt %s --affine-loop-normalize="promote-single-iter" --mlir-print-local-scope | FileCheck %s

func.func private @use(index)

// CHECK-LABEL: @loops
// CHECK: affine.for %[[I:.*]] = 0 to affine_map<()[s0] -> ((s0 - 2) ceildiv 3)>()[%arg0] {
// CHECK:   affine.apply affine_map<(d0) -> (d0 * 3 + 2)>(%[[I]])
// CHECK: affine.parallel (%[[J:.*]]) = (0) to (4) {
// CHECK:   affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%[[J]])
// CHECK-NOT: affine.for
// CHECK: call @use(%c7)
func.func @loops(%n: index) {
  affine.for %i = 2 to %n step 3 {
    func.call @use(%i) : (index) -> ()
  }
  affine.parallel (%i) = (1) to (8) step (2) {
    func.call @use(%i) : (index) -> ()
  }
  affine.for %i = 7 to 8 {
    func.call @use(%i) : (index) -> ()
  }
  return
}
