// REQUIRES: sme
// RUN: pyopt %s --test-lower-to-arm-sme --test-lower-to-llvm | pytranslate --mlir-to-object --mtriple=aarch64 --mattr=+sve,+sme -o %t.o
// RUN: %aarch64-cc %t.o -o %t
// RUN: %qemu-sme128 %t | FileCheck %s
// RUN: %qemu-sme512 %t | FileCheck %s
// RUN: %qemu-sme2048 %t | FileCheck %s
// RUN: pyopt %s --lower-to-llvm | pytranslate --mlir-to-object --mtriple=aarch64 --mattr=+sme -o %t.o
// RUN: %aarch64-cc %t.o -o %t
// RUN: %qemu-sme512 %t | FileCheck %s

// Row 1 holds the dot products of 4, 5, 6, 7 with each four lanes. An emulator that gets them
// wrong, as qemu 7.2 does, fails here.
// CHECK: ( 38, 126, 214, 302 )
func.func @widening() {
  %lanes = llvm.intr.stepvector : vector<[16]xi8>
  %tile = arm_sme.smopa_4way %lanes, %lanes : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  %row = vector.extract %tile[1] : vector<[4]xi32> from vector<[4]x[4]xi32>
  %start = vector.scalable.extract %row[0] : vector<4xi32> from vector<[4]xi32>
  vector.print %start : vector<4xi32>
  return
}

// ZA has two tiles of this type, so the third goes through memory. All outlive a call of a function
// with tiles of its own, which saves them, and they are then restored.
// CHECK-NEXT: ( 38, 126, 214, 302 )
// CHECK-NEXT: 5
// CHECK-NEXT: 25
// CHECK-NEXT: 10
func.func @spilling(%x: i16, %i: index) {
  %y = arith.muli %x, %x : i16
  %z = arith.addi %x, %x : i16
  %a = vector.broadcast %x : i16 to vector<[8]x[8]xi16>
  %b = vector.broadcast %y : i16 to vector<[8]x[8]xi16>
  %c = vector.broadcast %z : i16 to vector<[8]x[8]xi16>
  call @widening() : () -> ()
  %0 = arm_sme.extract_tile_slice %a[%i] : vector<[8]xi16> from vector<[8]x[8]xi16>
  %1 = arm_sme.extract_tile_slice %b[%i] : vector<[8]xi16> from vector<[8]x[8]xi16>
  %2 = arm_sme.extract_tile_slice %c[%i] layout<vertical> : vector<[8]xi16> from vector<[8]x[8]xi16>
  %3 = vector.extract %0[1] : i16 from vector<[8]xi16>
  %4 = vector.extract %1[2] : i16 from vector<[8]xi16>
  %5 = vector.extract %2[3] : i16 from vector<[8]xi16>
  vector.print %3 : i16
  vector.print %4 : i16
  vector.print %5 : i16
  return
}

// Every other column of two rows is transposed in place, though the type does not give the stride.
// CHECK-NEXT: ( 1, 2, 5, 4, 3, 6, 7, 8 )
memref.global @numbers : memref<8xi32> = dense<[1, 2, 3, 4, 5, 6, 7, 8]>
func.func @strided(%stride: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 0 : i32
  %all = memref.get_global @numbers : memref<8xi32>
  %view = memref.reinterpret_cast %all to offset: [0], sizes: [%c2, %c2], strides: [4, %stride]
    : memref<8xi32> to memref<?x?xi32, strided<[4, ?]>>
  %mask = vector.create_mask %c2, %c2 : vector<[4]x[4]xi1>
  %tile = vector.transfer_read %view[%c0, %c0], %pad, %mask {in_bounds = [true, true]}
    : memref<?x?xi32, strided<[4, ?]>>, vector<[4]x[4]xi32>
  vector.transfer_write %tile, %view[%c0, %c0], %mask
    {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
    : vector<[4]x[4]xi32>, memref<?x?xi32, strided<[4, ?]>>
  %result = vector.load %all[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %result : vector<8xi32>
  return
}

func.func @main() -> i32 {
  %five = arith.constant 5 : i16
  %row = arith.constant 7 : index
  call @widening() : () -> ()
  call @spilling(%five, %row) : (i16, index) -> ()
  %stride = arith.constant 2 : index
  call @strided(%stride) : (index) -> ()
  %success = arith.constant 0 : i32
  return %success : i32
}
