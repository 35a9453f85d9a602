func.func @stencil(%a: memref<65x65xf32>) {
  affine.for %i = 1 to 64 {
    affine.for %j = 1 to 64 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<65x65xf32>
      affine.store %x, %a[%i, %j] : memref<65x65xf32>
    }
  }
  return
}
