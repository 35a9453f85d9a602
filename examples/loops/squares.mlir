func.func @main() -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = arith.constant 999 : index
  %size = arith.constant 1000 : index
  %squares = memref.alloca() : memref<1000xi64>
  scf.parallel (%i) = (%zero) to (%size) step (%one) {
    %n = arith.index_cast %i : index to i64
    %square = arith.muli %n, %n : i64
    memref.store %square, %squares[%i] : memref<1000xi64>
  }
  %result = memref.load %squares[%last] : memref<1000xi64>
  return %result : i64
}
