// RUN: pyopt %s --plan-memory | FileCheck %s

// The third buffer takes the place of the first, and the result is left to malloc.
// CHECK-LABEL: func.func @static
// CHECK: %[[SIZE:.*]] = arith.constant 65600 : i64
// CHECK: %[[ARENA:.*]] = llvm.call @pyopt_take_arena(%[[SIZE]])
// CHECK: memref.view %{{.*}}[%c0][] : memref<?xi8> to memref<16380xf32>
// CHECK: memref.view %{{.*}}[%c65536][] : memref<?xi8> to memref<8xf64>
// CHECK: memref.view %{{.*}}[%c0_{{.*}}][] : memref<?xi8> to memref<100xi1>
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: llvm.call @pyopt_return_arena(%[[ARENA]], %[[SIZE]])
// CHECK-NEXT: return
func.func @static() -> memref<4xf32> {
  %0 = memref.alloc() : memref<16380xf32>
  %1 = memref.alloc() : memref<8xf64>
  memref.dealloc %0 : memref<16380xf32>
  %2 = memref.alloc() : memref<100xi1>
  %3 = memref.alloc() : memref<4xf32>
  memref.dealloc %1 : memref<8xf64>
  memref.dealloc %2 : memref<100xi1>
  return %3 : memref<4xf32>
}

// CHECK-LABEL: func.func @dynamic
// CHECK: %[[SIZE:.*]] = arith.muli %c12_i64
// CHECK: llvm.call @pyopt_take_arena(%[[SIZE]])
// CHECK: memref.alloc() : memref<8xf32>
func.func @dynamic(%n: index) {
  %0 = memref.alloc(%n) : memref<?x3xf32>
  memref.dealloc %0 : memref<?x3xf32>
  %small = memref.alloc() : memref<8xf32>
  memref.dealloc %small : memref<8xf32>
  return
}

// CHECK: llvm.func internal @pyopt_take_arena
