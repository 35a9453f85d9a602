// Each transformation changes the nests, and keeps the result.
// DEFINE: %{passes} =
// DEFINE: %{run} = pyopt --lower-affine --arith-expand --convert-scf-to-cf --convert-to-llvm \
// DEFINE:   --reconcile-unrealized-casts | pyrun -e main --entry-point-result=i64 | FileCheck %s
// DEFINE: %{check} = pyopt %s %{passes} -o %t.new && not cmp -s %t.old %t.new && cat %t.new | %{run}
// RUN: pyopt %s -o %t.old && cat %t.old | %{run}

// REDEFINE: %{passes} = --affine-loop-interchange
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-skew=factor=2
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-skew --affine-loop-interchange=permutation=1,0
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-reverse
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-distribute
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-tile="tile-size=3 separate"
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-unroll-jam --affine-loop-unroll=unroll-factor=3
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-normalize --affine-loop-coalescing
// RUN: %{check}
// REDEFINE: %{passes} = --affine-loop-invariant-code-motion --affine-parallelize
// RUN: %{check}

// CHECK: 1739425285296662878

!grid = memref<8x8xi64>

func.func @kernel(%a: !grid, %b: !grid, %n: index, %negative: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 8 {
      %row = arith.index_cast %i : index to i64
      %column = arith.index_cast %j : index to i64
      %x = arith.xori %row, %column : i64
      affine.store %x, %a[%j, %i] : !grid
      affine.store %row, %b[%j, %i] : !grid
    }
  }
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%i - 1, %j + 1] : !grid
      %y = affine.load %b[%i, %j] : !grid
      %z = arith.addi %x, %y : i64
      affine.store %z, %a[%i, %j] : !grid
    }
  }
  // This nest never runs.
  %big = arith.constant 1000 : i64
  affine.for %i = 0 to %negative {
    affine.for %j = 0 to %negative {
      affine.store %big, %a[0, 0] : !grid
    }
  }
  affine.for %i = 0 to %negative {
    affine.store %big, %a[0, 1] : !grid
  }
  return
}

func.func @main() -> i64 {
  %a = memref.alloca() : !grid
  %b = memref.alloca() : !grid
  %n = arith.constant 8 : index
  %negative = arith.constant -2 : index
  call @kernel(%a, %b, %n, %negative) : (!grid, !grid, index, index) -> ()
  %zero = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %hash = affine.for %k = 0 to 64 iter_args(%h = %zero) -> i64 {
    %x = affine.load %a[%k floordiv 8, %k mod 8] : !grid
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %hash : i64
}
