func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %tens = memref.get_global @tens : memref<8xi32>
  %out = memref.alloc() : memref<9xi32>
  memref.store %zero, %out[%c0] : memref<9xi32>
  %bias = func.call @bias() : () -> i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
      workgroup(%shared : memref<4xi32, #gpu.address_space<workgroup>>) {
    %i = gpu.global_id x
    %x = memref.load %tens[%i] : memref<8xi32>
    memref.store %x, %shared[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %before = scf.for %j = %c0 to %tx step %c1 iter_args(%sum = %bias) -> i32 {
      %v = memref.load %shared[%j] : memref<4xi32, #gpu.address_space<workgroup>>
      %next = arith.addi %sum, %v : i32
      scf.yield %next : i32
    }
    %place = arith.addi %i, %c1 : index
    memref.store %before, %out[%place] : memref<9xi32>
    %old = memref.atomic_rmw addi %x, %out[%c0] : (i32, memref<9xi32>) -> i32
    gpu.terminator
  }
  // The second to the fourth number become their lengths in bits.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %is_later = arith.cmpi ne, %tx, %c0 : index
    scf.if %is_later {
      %x = memref.load %out[%tx] : memref<9xi32>
      %r:2 = scf.while (%rest = %x, %n = %zero) : (i32, i32) -> (i32, i32) {
        %more = arith.cmpi ne, %rest, %zero : i32
        scf.condition(%more) %rest, %n : i32, i32
      } do {
      ^bb0(%rest: i32, %n: i32):
        %half = arith.shrui %rest, %one : i32
        %m = arith.addi %n, %one : i32
        scf.yield %half, %m : i32, i32
      }
      memref.store %r#1, %out[%tx] : memref<9xi32>
    }
    gpu.terminator
  }
  %all = vector.load %out[%c0] : memref<9xi32>, vector<9xi32>
  vector.print %all : vector<9xi32>
  return
}

func.func @bias() -> i32 {
  %0 = arith.constant 5 : i32
  return %0 : i32
}

memref.global "private" constant @tens : memref<8xi32> = dense<[0, 10, 20, 30, 40, 50, 60, 70]>
