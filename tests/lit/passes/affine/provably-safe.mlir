// Nests that look unsafe at first sight.
// RUN: pyopt %s --allow-unregistered-dialect --affine-loop-tile=tile-size=4 | FileCheck %s --check-prefix=TILE
// RUN: pyopt %s --allow-unregistered-dialect --affine-loop-fusion | FileCheck %s --check-prefix=FUSE
// RUN: pyopt %s --allow-unregistered-dialect --affine-loop-unroll-jam=unroll-jam-factor=2 | FileCheck %s --check-prefix=JAM

// TILE-LABEL: @last_store_wins
// TILE:     step 4
// TILE-LABEL: @diagonals_would_end_differently
// TILE-NOT: step 4
func.func @last_store_wins(%a: memref<8x8xf32>, %last: memref<f32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.store %x, %last[] : memref<f32>
    }
  }
  return
}

func.func @diagonals_would_end_differently(%a: memref<8x8xf32>, %last: memref<32xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<8x8xf32>
      affine.store %x, %last[%i * 2 + %j] : memref<32xf32>
    }
  }
  return
}

// TILE-LABEL: @rows_of_new_buffers
// TILE:     step 4
func.func @rows_of_new_buffers(%a: memref<8x8x4xf32>, %b: memref<8x8x4xf32>) {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %row = vector.load %a[%j, %i, %zero] : memref<8x8x4xf32>, vector<4xf32>
      vector.store %row, %b[%i, %j, %zero] : memref<8x8x4xf32>, vector<4xf32>
    }
  }
  return
}

func.func @new() -> memref<8x8x4xf32> {
  %buffer = memref.alloc() : memref<8x8x4xf32>
  return %buffer : memref<8x8x4xf32>
}

func.func @caller() {
  %a = call @new() : () -> memref<8x8x4xf32>
  %b = call @new() : () -> memref<8x8x4xf32>
  call @rows_of_new_buffers(%a, %b) : (memref<8x8x4xf32>, memref<8x8x4xf32>) -> ()
  return
}

// FUSE-LABEL: @unknown_op_has_no_argument
// FUSE:      affine.store
// FUSE-NEXT: affine.load
func.func @unknown_op_has_no_argument(%a: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
    "my.use"(%y) : (f32) -> ()
  }
  return
}

// The next block reads what the nests leave, so the buffer must stay whole.
// FUSE-LABEL: @read_in_the_next_block
// FUSE-NOT: memref<1xf32>
// FUSE-LABEL: @written_again_in_the_next_block
// FUSE:     memref<1xf32>
func.func @read_in_the_next_block(%x: f32) -> f32 {
  %a = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
  }
  cf.br ^next
^next:
  %z = affine.load %a[3] : memref<8xf32>
  return %z : f32
}

func.func @written_again_in_the_next_block(%x: f32) -> f32 {
  %a = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
  }
  cf.br ^next
^next:
  affine.store %x, %a[3] : memref<8xf32>
  %z = affine.load %a[3] : memref<8xf32>
  return %z : f32
}

// JAM-LABEL: @sum_is_not_used
// JAM: step 2 iter_args(%{{.*}} = %arg1, %{{.*}} = %arg1)
func.func @sum_is_not_used(%a: memref<8xf32>, %start: f32) {
  %sum = affine.for %i = 0 to 8 iter_args(%partial = %start) -> f32 {
    %x = affine.load %a[%i] : memref<8xf32>
    %next = arith.addf %partial, %x : f32
    affine.yield %next : f32
  }
  return
}
