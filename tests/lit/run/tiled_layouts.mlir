// RUN: pyrun %s --entry-point-result=i32 | FileCheck %s

#tiles = affine_map<(i, j) -> (i floordiv 2, j floordiv 2, i mod 2, j mod 2)>

func.func @corner(%m: memref<4x4xi32, #tiles>, %i: index) -> i32 {
  %0 = memref.load %m[%i, %i] : memref<4x4xi32, #tiles>
  %1 = affine.load %m[1, 2] : memref<4x4xi32, #tiles>
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}

// CHECK: 45
func.func @main() -> i32 {
  %m = memref.alloc() : memref<4x4xi32, #tiles>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %label = affine.apply affine_map<(i, j) -> (10 * i + j)>(%i, %j)
      %number = arith.index_cast %label : index to i32
      affine.store %number, %m[%i, %j] : memref<4x4xi32, #tiles>
    }
  }
  %last = arith.constant 3 : index
  %0 = call @corner(%m, %last) : (memref<4x4xi32, #tiles>, index) -> i32
  return %0 : i32
}
