// Each transformation changes the nests, and keeps the result.
// DEFINE: %{passes} =
// DEFINE: %{run} = pyopt --lower-to-llvm | pyrun -e main --entry-point-result=i64 | FileCheck %s
// DEFINE: %{check} = pyopt %s %{passes} -o %t.new && not cmp -s %t.old %t.new && cat %t.new | %{run}
// RUN: pyopt %s -o %t.old && cat %t.old | %{run}

// REDEFINE: %{passes} = --affine-loop-fusion --affine-scalrep
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-fusion=maximal
// RUN: %{check}
// REDEFINE: %{passes} = --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions"
// RUN: %{check}
// REDEFINE: %{passes} = --affine-super-vectorize="virtual-vector-size=4 test-fastest-varying=1"
// RUN: %{check}
// REDEFINE: %{passes} = --affine-super-vectorize="virtual-vector-size=3,4"
// RUN: %{check}

// CHECK: 7690798566373598344

!grid = memref<9x9xi64>

// No loop covers a whole dimension of %out, so a stray lane would show.
func.func @kernel(%in: !grid, %out: !grid) {
  %squares = memref.alloca() : !grid
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to 9 {
      %x = affine.load %in[%i, %j] : !grid
      %square = arith.muli %x, %x : i64
      affine.store %square, %squares[%i, %j] : !grid
    }
  }
  affine.for %i = 0 to 7 {
    affine.for %j = 1 to 6 {
      %x = affine.load %squares[%i, %j - 1] : !grid
      %y = affine.load %squares[%i, %j + 1] : !grid
      %gap = arith.subi %y, %x : i64
      affine.store %gap, %out[%i, %j] : !grid
    }
  }
  %start = arith.constant 1000 : i64
  affine.for %i = 0 to 7 {
    %least, %sum = affine.for %j = 1 to 6 iter_args(%low = %start, %part = %start) -> (i64, i64) {
      %x = affine.load %out[%i, %j] : !grid
      %lower = arith.minsi %low, %x : i64
      %more = arith.addi %x, %part : i64
      affine.yield %lower, %more : i64, i64
    }
    affine.store %least, %in[%i, 0] : !grid
    affine.store %sum, %in[%i, 1] : !grid
  }
  return
}

func.func @main() -> i64 {
  %in = memref.alloca() : !grid
  %out = memref.alloca() : !grid
  affine.for %n = 0 to 81 {
    %x = arith.index_cast %n : index to i64
    affine.store %x, %in[%n floordiv 9, %n mod 9] : !grid
    affine.store %x, %out[%n floordiv 9, %n mod 9] : !grid
  }
  call @kernel(%in, %out) : (!grid, !grid) -> ()
  %prime = arith.constant 31 : i64
  %hash = affine.for %n = 0 to 81 iter_args(%partial = %prime) -> i64 {
    %x = affine.load %in[%n floordiv 9, %n mod 9] : !grid
    %y = affine.load %out[%n floordiv 9, %n mod 9] : !grid
    %both = arith.addi %x, %y : i64
    %scaled = arith.muli %partial, %prime : i64
    %next = arith.addi %scaled, %both : i64
    affine.yield %next : i64
  }
  return %hash : i64
}
