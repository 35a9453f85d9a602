func.func @blend(%a: memref<8xi32>, %b: memref<8xi32>) {
  %two = arith.constant 2 : i32
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %same = affine.load %a[%i] : memref<8xi32>
    %y = affine.load %b[%i] : memref<8xi32>
    %sum = arith.addi %same, %y : i32
    %mean = arith.divsi %sum, %two : i32
    %peak = arith.maxsi %mean, %x : i32
    affine.store %peak, %b[%i] : memref<8xi32>
  }
  return
}
