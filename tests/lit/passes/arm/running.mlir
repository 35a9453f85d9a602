// REQUIRES: sme
// RUN: pyopt %s --test-lower-to-arm-sme --test-lower-to-llvm | pytranslate --mlir-to-object --mtriple=aarch64 --mattr=+sve,+sme -o %t.o
// RUN: %aarch64-cc %t.o -o %t
// RUN: %qemu-sme128 %t | FileCheck %s
// RUN: %qemu-sme512 %t | FileCheck %s
// RUN: %qemu-sme2048 %t | FileCheck %s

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

func.func @main() -> i32 {
  %five = arith.constant 5 : i16
  %row = arith.constant 7 : index
  call @widening() : () -> ()
  call @spilling(%five, %row) : (i16, index) -> ()
  %success = arith.constant 0 : i32
  return %success : i32
}
