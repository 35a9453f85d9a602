// RUN: pyopt %s --lower-affine --arith-expand --convert-scf-to-cf --convert-to-llvm \
// RUN:   --reconcile-unrealized-casts | pyrun -e main --entry-point-result=i64 | FileCheck %s

// Sums, for i from -5 to 5 by 2, the digits (i floordiv 3, i mod 3) and i ceildiv 2, weighted.
// CHECK: -137
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %total = affine.for %i = -5 to 6 step 2 iter_args(%sum = %zero) -> i64 {
    %digits:2 = affine.delinearize_index %i into (3) : index, index
    %term = affine.apply affine_map<(q, r, i) -> (q * 100 + r * 10 + i ceildiv 2)>(%digits#0, %digits#1, %i)
    %cast = arith.index_cast %term : index to i64
    %next = arith.addi %sum, %cast : i64
    affine.yield %next : i64
  }
  return %total : i64
}
