// RUN: pyopt %s --normalize-memrefs --mlir-print-local-scope | FileCheck %s

// MLIR 22 changes these memrefs, though a user would notice.

#tiled = affine_map<(i) -> (i floordiv 4, i mod 4)>

// CHECK: @measured(%arg0: memref<?xf32, affine_map
func.func @measured(%a: memref<?xf32, #tiled>) -> index {
  %zero = arith.constant 0 : index
  %0 = memref.dim %a, %zero : memref<?xf32, #tiled>
  return %0 : index
}

// CHECK: @unranked(%arg0: memref<8xf32, affine_map
func.func @unranked(%a: memref<8xf32, #tiled>) -> memref<*xf32> {
  %0 = memref.cast %a : memref<8xf32, #tiled> to memref<*xf32>
  return %0 : memref<*xf32>
}

// CHECK: @takes_a_view(memref<2xf32, strided<[1], offset: 3>>)
func.func private @takes_a_view(memref<2xf32, strided<[1], offset: 3>>)

func.func @passes_a_view(%m: memref<8xf32>) {
  %0 = memref.subview %m[3] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: 3>>
  call @takes_a_view(%0) : (memref<2xf32, strided<[1], offset: 3>>) -> ()
  return
}
