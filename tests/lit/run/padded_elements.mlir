// A memref pads an i1, i4, i24 or f80, and a vector does not.
// RUN: pyrun %s --entry-point-result=void | FileCheck %s
// RUN: pyopt %s --canonicalize --convert-vector-to-llvm | pyrun --entry-point-result=void | FileCheck %s

memref.global "private" @bits : memref<4xi1> = dense<[false, true, true, false]>
memref.global "private" @nibbles : memref<4xi4> = dense<[1, 2, 3, 4]>
memref.global "private" @triples : memref<4xi24> = dense<[1, 2, 3, 4]>
memref.global "private" @longs : memref<2xf80> = dense<[1.5, 2.5]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %none = arith.constant dense<false> : vector<4xi1>
  %lanes = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>

  // CHECK-COUNT-4: ( 0, 1, 1, 0 )
  %bits = memref.get_global @bits : memref<4xi1>
  %0 = vector.gather %bits[%c0][%lanes], %all, %none
    : memref<4xi1>, vector<4xi32>, vector<4xi1>, vector<4xi1> into vector<4xi1>
  vector.print %0 : vector<4xi1>
  %1 = vector.maskedload %bits[%c0], %all, %none
    : memref<4xi1>, vector<4xi1>, vector<4xi1> into vector<4xi1>
  vector.print %1 : vector<4xi1>
  %2 = vector.expandload %bits[%c0], %all, %none
    : memref<4xi1>, vector<4xi1>, vector<4xi1> into vector<4xi1>
  vector.print %2 : vector<4xi1>
  %3 = vector.load %bits[%c0] : memref<4xi1>, vector<4xi1>
  vector.print %3 : vector<4xi1>

  // CHECK-NEXT: 7
  // CHECK-NEXT: -2
  // CHECK-NEXT: 7
  %nibbles = memref.get_global @nibbles : memref<4xi4>
  %up = arith.constant dense<[4, 5, 7, 6]> : vector<4xi4>
  %down = arith.constant dense<[0, -1, -2, -3]> : vector<4xi4>
  vector.scatter %nibbles[%c0][%lanes], %all, %up
    : memref<4xi4>, vector<4xi32>, vector<4xi1>, vector<4xi4>
  %4 = memref.load %nibbles[%c2] : memref<4xi4>
  vector.print %4 : i4
  vector.maskedstore %nibbles[%c0], %all, %down : memref<4xi4>, vector<4xi1>, vector<4xi4>
  %5 = memref.load %nibbles[%c2] : memref<4xi4>
  vector.print %5 : i4
  vector.compressstore %nibbles[%c0], %all, %up : memref<4xi4>, vector<4xi1>, vector<4xi4>
  %6 = memref.load %nibbles[%c2] : memref<4xi4>
  vector.print %6 : i4

  // CHECK-NEXT: ( 3, 4, 0, 0 )
  // CHECK-NEXT: 0
  %triples = memref.get_global @triples : memref<4xi24>
  %zero = arith.constant 0 : i24
  %7 = vector.transfer_read %triples[%c2], %zero : memref<4xi24>, vector<4xi24>
  vector.print %7 : vector<4xi24>
  vector.transfer_write %7, %triples[%c0] : vector<4xi24>, memref<4xi24>
  %8 = memref.load %triples[%c2] : memref<4xi24>
  vector.print %8 : i24

  // CHECK-NEXT: ( 1.5, 2.5 )
  %longs = memref.get_global @longs : memref<2xf80>
  %9 = vector.load %longs[%c0] : memref<2xf80>, vector<2xf80>
  %10 = arith.truncf %9 : vector<2xf80> to vector<2xf32>
  vector.print %10 : vector<2xf32>
  return
}
