// RUN: pyopt %s --affine-simplify-structures --mlir-print-local-scope | FileCheck %s --check-prefix=SETS
// RUN: pyopt %s --affine-simplify-min-max --mlir-print-local-scope | FileCheck %s --check-prefix=MIN
// RUN: pyopt %s --affine-raise-from-memref --mlir-print-local-scope | FileCheck %s --check-prefix=RAISE

func.func private @work(index)

// SETS-LABEL: @conditions
// SETS:      affine.if affine_set<(d0)[s0] : (d0 - s0 == 0, d0 - 3 >= 0)>
// SETS-NEXT:   call @work(%arg1)
// SETS-NEXT: }
// SETS-NEXT: }
func.func @conditions(%n: index) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i)[n] : (i >= 0, 2 * i - 5 >= 0, 3 * i - 3 * n == 0, 1 >= 0)>(%i)[%n] {
      func.call @work(%i) : (index) -> ()
    }
    affine.if affine_set<(i)[n] : (2 * i - 4 * n - 1 == 0)>(%i)[%n] {
      func.call @work(%n) : (index) -> ()
    }
  }
  return
}

// SETS-LABEL: @not_linear
// SETS: affine_set<(d0) : ((d0 + 3) floordiv 4 - 1 >= 0, -d0 + ((d0 + 3) floordiv 4) * 4 >= 0,
// SETS: affine_set<(d0)[s0] : (d0 * s0 - 2 >= 0)>
func.func @not_linear(%n: index) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i ceildiv 4 - 1 >= 0)>(%i) {
      func.call @work(%i) : (index) -> ()
    }
    affine.if affine_set<(i)[n] : (i * n - 2 >= 0)>(%i)[%n] {
      func.call @work(%i) : (index) -> ()
    }
  }
  return
}

// MIN-LABEL: @extrema
// MIN-DAG: %[[ONE:.*]] = arith.constant 1
// MIN:     %[[SMALL:.*]] = affine.min affine_map<()[s0] -> (8, s0)>()[%arg0]
// MIN:     %[[LARGE:.*]] = affine.max affine_map<()[s0] -> (12, s0)>()[%arg1]
// MIN:     return %[[SMALL]], %[[LARGE]], %[[ONE]]
func.func @extrema(%a: index, %b: index) -> (index, index, index) {
  %small = affine.min affine_map<()[a] -> (a, 8)>()[%a]
  %large = affine.max affine_map<()[b] -> (b, 12)>()[%b]
  %least = affine.min affine_map<()[x, y] -> (x, y)>()[%small, %large]
  %most = affine.max affine_map<()[x, y] -> (x, y)>()[%small, %large]
  %other = affine.max affine_map<()[a] -> (a, 1)>()[%a]
  %part = affine.min affine_map<()[x, y] -> (x, y)>()[%other, %large]
  %one = affine.apply affine_map<()[part, whole] -> (part ceildiv whole)>()[%part, %large]
  return %least, %most, %one : index, index, index
}

// RAISE-LABEL: @indices
// RAISE: affine.load %arg0[%arg2 * symbol(%arg1) + 3]
// RAISE: memref.store
func.func @indices(%m: memref<?xf32>, %n: index) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to 8 {
    %row = arith.muli %i, %n : index
    %at = arith.addi %row, %three : index
    %x = memref.load %m[%at] : memref<?xf32>
    %square = arith.muli %i, %i : index
    memref.store %x, %m[%square] : memref<?xf32>
  }
  return
}
