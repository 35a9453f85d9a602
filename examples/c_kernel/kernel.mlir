// y += a * x. Returns the sum of the new y.
func.func @saxpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>) -> f32
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %size = memref.dim %x, %c0 : memref<?xf32>
  %total = scf.for %i = %c0 to %size step %c1 iter_args(%sum = %zero) -> f32 {
    %xi = memref.load %x[%i] : memref<?xf32>
    %yi = memref.load %y[%i] : memref<?xf32>
    %scaled = arith.mulf %a, %xi : f32
    %updated = arith.addf %yi, %scaled : f32
    memref.store %updated, %y[%i] : memref<?xf32>
    %next = arith.addf %sum, %updated : f32
    scf.yield %next : f32
  }
  return %total : f32
}
