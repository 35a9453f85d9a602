func.func @square_and_add(%x: memref<64xf32>, %sums: memref<64xf32>) {
  %squares = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    %value = affine.load %x[%i] : memref<64xf32>
    %square = arith.mulf %value, %value : f32
    affine.store %square, %squares[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 64 {
    %square = affine.load %squares[%i] : memref<64xf32>
    %old = affine.load %sums[%i] : memref<64xf32>
    %new = arith.addf %old, %square : f32
    affine.store %new, %sums[%i] : memref<64xf32>
  }
  memref.dealloc %squares : memref<64xf32>
  return
}
