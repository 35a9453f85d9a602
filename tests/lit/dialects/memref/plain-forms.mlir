// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: memref<?xf32>, %arg1: memref<6xf32>, %arg2: memref<2xi32>, %arg3: index) {
    memref.copy %arg0, %arg1 : memref<?xf32> to memref<6xf32>
    %cast = memref.cast %arg0 : memref<?xf32> to memref<*xf32>
    %dim = memref.dim %arg0, %arg3 : memref<?xf32>
    %assume_align = memref.assume_alignment %arg0, 16 : memref<?xf32>
    %0 = memref.rank %cast : memref<*xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<?xf32> -> index
    %reshape = memref.reshape %arg1(%arg2) : (memref<6xf32>, memref<2xi32>) -> memref<?x?xf32>
    return
  }
}
