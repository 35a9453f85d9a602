func.func @sum(%data: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %c8 step %c1 iter_args(%so_far = %zero) -> f32 {
    %element = memref.load %data[%i] : memref<8xf32>
    %next = arith.addf %so_far, %element : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
