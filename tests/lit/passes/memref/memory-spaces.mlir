// RUN: pyopt %s --bubble-down-memory-space-casts | FileCheck %s

// CHECK:      %[[VIEW:.*]] = memref.subview %arg0{{.*}} to memref<4xf32, strided<[1]>, 3>
// CHECK-NEXT: memref.load %[[VIEW]]
// CHECK-NEXT: vector.store %arg2, %arg0
// CHECK-NEXT: %[[ANY:.*]] = memref.cast %arg0 : memref<8xf32, 3> to memref<*xf32, 3>
// CHECK-NEXT: memref.memory_space_cast %[[ANY]]
// CHECK-NEXT: %[[OTHER:.*]] = memref.memory_space_cast %arg0
// CHECK-NEXT: memref.store %{{.*}}, %[[OTHER]]
func.func @f(%m: memref<8xf32, 3>, %i: index, %v: vector<4xf32>) -> memref<*xf32> {
  %plain = memref.memory_space_cast %m : memref<8xf32, 3> to memref<8xf32>
  %view = memref.subview %plain[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %x = memref.load %view[%i] : memref<4xf32, strided<[1]>>
  vector.store %v, %plain[%i] : memref<8xf32>, vector<4xf32>
  %any = memref.cast %plain : memref<8xf32> to memref<*xf32>
  %other = memref.memory_space_cast %m : memref<8xf32, 3> to memref<8xf32, 1>
  memref.store %x, %other[%i] : memref<8xf32, 1>
  return %any : memref<*xf32>
}
