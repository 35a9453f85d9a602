// RUN: pyopt %s --convert-to-emitc --reconcile-unrealized-casts | pytranslate --mlir-to-cpp \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: pyopt %s --convert-scf-to-emitc --convert-to-emitc --reconcile-unrealized-casts \
// RUN:   | pytranslate --mlir-to-cpp | FileCheck %s --check-prefixes=CHECK,SCF

// With %n = 0, the first loop ends at -1 and the third starts below 0. Neither fits a size_t.
// CHECK-LABEL: count(
// CHECK-COUNT-3: for (ptrdiff_t
// ALL: for (ptrdiff_t
// SCF: for (size_t
func.func @count(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m2 = arith.constant -2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = arith.subi %n, %c1 : index
  %a = scf.for %i = %c0 to %last step %c1 iter_args(%sum = %zero) -> i32 {
    %next = arith.addi %sum, %one : i32
    scf.yield %next : i32
  }
  %b = scf.for %i = %m2 to %n step %c1 iter_args(%sum = %a) -> i32 {
    %c = scf.for %j = %i to %n step %c1 iter_args(%inner = %sum) -> i32 {
      %next = arith.addi %inner, %one : i32
      scf.yield %next : i32
    }
    scf.yield %c : i32
  }
  %after = arith.addi %n, %c1 : index
  scf.for %i = %c0 to %after step %c1 {
  }
  return %b : i32
}

// CHECK-LABEL: given(
// CHECK: for (ptrdiff_t
func.func @given(%n: index) -> index {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
  }
  return %n : index
}

// CHECK-LABEL: sources(
// CHECK-COUNT-2: for (ptrdiff_t
// CHECK-COUNT-2: for (size_t
func.func @sources(%m: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %loaded = memref.load %m[%c0] : memref<1xindex>
  %returned = call @given(%loaded) : (index) -> index
  scf.for %i = %c0 to %loaded step %c1 {
  }
  scf.for %i = %returned to %c9 step %c1 {
  }
  scf.for %i = %c0 to %c9 step %c1 {
    %square = arith.muli %i, %i : index
    scf.for %j = %i to %square step %c1 {
    }
  }
  return
}
