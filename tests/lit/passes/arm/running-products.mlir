// REQUIRES: aarch64
// RUN: pyopt %s --convert-vector-to-scf --convert-vector-to-llvm="enable-arm-neon enable-arm-sve enable-arm-i8mm" --test-lower-to-llvm -o %t.mlir
// RUN: FileCheck %s --check-prefix=USED < %t.mlir
// RUN: pytranslate %t.mlir --mlir-to-object --mtriple=aarch64 --mattr=+sve,+i8mm -o %t.o
// RUN: %aarch64-cc %t.o -o %t
// RUN: %qemu-sve512 %t | FileCheck %s

// USED: arm_neon.intr.usmmla
// USED: arm_sve.intr.sdot
// CHECK: ( ( -120, -8 ), ( 30, 2 ) )
// CHECK: ( 14, 126, 366, 734 )
func.func @multiply(%a: vector<2x8xi4>, %b: vector<2x8xi4>) {
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %signed = arith.extsi %a : vector<2x8xi4> to vector<2x8xi32>
  %unsigned = arith.extui %b : vector<2x8xi4> to vector<2x8xi32>
  %sum = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
    %signed, %unsigned, %zero : vector<2x8xi32>, vector<2x8xi32> into vector<2x2xi32>
  vector.print %sum : vector<2x2xi32>
  return
}

func.func @main() -> i32 {
  %a = arith.constant dense<[[-1, -1, -1, -1, -1, -1, -1, -1], [2, 0, 0, 0, 0, 0, 0, 0]]> : vector<2x8xi4>
  %b = arith.constant dense<[[15, 15, 15, 15, 15, 15, 15, 15], [1, 1, 1, 1, 1, 1, 1, 1]]> : vector<2x8xi4>
  call @multiply(%a, %b) : (vector<2x8xi4>, vector<2x8xi4>) -> ()
  %zero = arith.constant dense<0> : vector<[4]xi32>
  %lanes = llvm.intr.stepvector : vector<[16]xi8>
  %squares = arm_sve.sdot %zero, %lanes, %lanes : vector<[16]xi8> to vector<[4]xi32>
  %start = vector.scalable.extract %squares[0] : vector<4xi32> from vector<[4]xi32>
  vector.print %start : vector<4xi32>
  %success = arith.constant 0 : i32
  return %success : i32
}
