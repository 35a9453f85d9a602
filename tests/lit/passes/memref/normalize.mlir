// RUN: pyopt %s --normalize-memrefs --mlir-print-local-scope | FileCheck %s

#tiled = affine_map<(i) -> (i floordiv 4, i mod 4)>

func.func private @pass_on(memref<14xf32, #tiled>) -> memref<14xf32, #tiled>

// CHECK-LABEL: @across_calls(
// CHECK-NEXT: %0 = call @pass_on(%arg0) : (memref<4x4xf32>) -> memref<4x4xf32>
// CHECK-NEXT: %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
// CHECK-NEXT: %2 = affine.load %0[(symbol(%arg1) + 1) floordiv 4, symbol(%arg1) - ((symbol(%arg1) + 1) floordiv 4) * 4 + 1] : memref<4x4xf32>
// CHECK-NEXT: return %2 : f32
func.func @across_calls(%a: memref<14xf32, #tiled>, %i: index) -> f32 {
  %0 = call @pass_on(%a) : (memref<14xf32, #tiled>) -> memref<14xf32, #tiled>
  %1 = affine.load %0[%i + 1] : memref<14xf32, #tiled>
  return %1 : f32
}

// CHECK-LABEL: @dynamic(
// CHECK-NEXT: %0 = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%arg0)
// CHECK-NEXT: %1 = affine.apply affine_map<(d0) -> (4)>(%arg0)
// CHECK-NEXT: %alloc = memref.alloc(%0, %1) : memref<?x?xf32>
// CHECK-NEXT: %2 = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%arg1]
// CHECK-NEXT: %3 = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%arg1]
// CHECK-NEXT: memref.store %arg2, %alloc[%2, %3] : memref<?x?xf32>
// CHECK-NEXT: memref.dealloc %alloc : memref<?x?xf32>
// CHECK-NEXT: return
func.func @dynamic(%n: index, %i: index, %x: f32) {
  %0 = memref.alloc(%n) : memref<?xf32, #tiled>
  memref.store %x, %0[%i] : memref<?xf32, #tiled>
  memref.dealloc %0 : memref<?xf32, #tiled>
  return
}

// CHECK-LABEL: @strided(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [14], strides: [1] : memref<?xf32> to memref<14xf32>
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (s0 * 5 + 2)>()[%arg1]
// CHECK-NEXT: %1 = memref.load %reinterpret_cast[%0] : memref<14xf32>
// CHECK-NEXT: return %1 : f32
func.func @strided(%m: memref<?xf32>, %i: index) -> f32 {
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [4, 3], strides: [1, 4] : memref<?xf32> to memref<4x3xf32, strided<[1, 4], offset: 2>>
  %1 = memref.load %0[%i, %i] : memref<4x3xf32, strided<[1, 4], offset: 2>>
  return %1 : f32
}

// CHECK-LABEL: @unknown_user(
// CHECK-NEXT: %0 = memref.rank %arg0 : memref<14xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>
// CHECK-NEXT: return %0 : index
func.func @unknown_user(%a: memref<14xf32, #tiled>) -> index {
  %0 = memref.rank %a : memref<14xf32, #tiled>
  return %0 : index
}
