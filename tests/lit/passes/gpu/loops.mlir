// RUN: pyopt %s --gpu-map-parallel-loops --convert-parallel-loops-to-gpu | pyopt --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' -o %t
// RUN: FileCheck %s < %t
// RUN: pyrun %t --entry-point-result=void | FileCheck %s --check-prefix=OUT

#rest = affine_map<(d0) -> (4, 10 - d0)>
// CHECK-LABEL: @tiled
// CHECK: gpu.launch
// CHECK: scf.if
func.func @tiled(%m: memref<10xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  scf.parallel (%i) = (%c0) to (%c10) step (%c4) {
    %n = affine.min #rest(%i)
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      %k = arith.addi %i, %j : index
      %x = arith.index_cast %k : index to i32
      memref.store %x, %m[%k] : memref<10xi32>
    }
  }
  return
}

// CHECK-LABEL: @sums
// CHECK: gpu.all_reduce
func.func @sums(%m: memref<10xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %start = arith.constant 100 : i32
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %sum = scf.parallel (%j) = (%c0) to (%c10) step (%c1) init (%start) -> i32 {
      %x = memref.load %m[%j] : memref<10xi32>
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %c = arith.addi %a, %b : i32
        scf.reduce.return %c : i32
      }
    }
    memref.store %sum, %out[%i] : memref<2xi32>
  }
  return
}

// Every thread would add 1.
// CHECK-LABEL: @counts
// CHECK-NOT: gpu.launch
func.func @counts(%m: memref<10x10xi32>, %out: memref<10xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%c10) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c10) step (%c1) {
      memref.store %one, %m[%i, %j] : memref<10x10xi32>
    }
    %x = memref.load %out[%i] : memref<10xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %out[%i] : memref<10xi32>
  }
  return
}

// CHECK-LABEL: @doubles
// CHECK: gpu.launch
func.func @doubles(%m: memref<10xi32>) {
  affine.for %i = 2 to 10 step 4 {
    affine.for %j = 0 to 2 {
      %x = affine.load %m[%i + %j] : memref<10xi32>
      %y = arith.addi %x, %x : i32
      affine.store %y, %m[%i + %j] : memref<10xi32>
    }
  }
  return
}

// OUT: ( 0, 1, 4, 6, 4, 5, 12, 14, 8, 9 )
// OUT: ( 145, 145 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<10xi32>
  %out = memref.alloca() : memref<2xi32>
  call @tiled(%m) : (memref<10xi32>) -> ()
  call @sums(%m, %out) : (memref<10xi32>, memref<2xi32>) -> ()
  call @doubles(%m) : (memref<10xi32>) -> ()
  %v = vector.load %m[%c0] : memref<10xi32>, vector<10xi32>
  vector.print %v : vector<10xi32>
  %w = vector.load %out[%c0] : memref<2xi32>, vector<2xi32>
  vector.print %w : vector<2xi32>
  return
}
