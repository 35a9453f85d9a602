// RUN: pyopt %s --parallel-loops-to-threads="threads=3" | FileCheck %s
// RUN: pyopt %s --parallel-loops-to-threads="threads=3 min-work=1" | pyrun -e main --entry-point-result=void | FileCheck %s --check-prefix=OUT

// CHECK-LABEL: func.func @small
// CHECK-NOT: call
// CHECK: scf.forall
func.func @small(%out: memref<5x7xindex>) {
  scf.forall (%i, %j) = (1, 0) to (5, 7) step (2, 3) {
    %product = arith.muli %i, %j : index
    memref.store %product, %out[%i, %j] : memref<5x7xindex>
  }
  return
}

// CHECK-LABEL: func.func private @digits_worker(%arg0: !llvm.ptr, %arg1: i64)
// CHECK: scf.for
// CHECK-LABEL: func.func @digits
// CHECK: llvm.alloca
// CHECK: constant @digits_worker
// CHECK: call @pyopt_run_tasks
// CHECK-NOT: scf.parallel
func.func @digits(%rows: index, %columns: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %sum, %last = scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %c1) init (%c100, %c100) -> (index, index) {
    %tens = arith.muli %i, %columns : index
    %n = arith.addi %tens, %j : index
    scf.reduce(%n, %n : index, index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %b : index
    }
  }
  return %sum, %last : index, index
}

// The work of a triangular nest is that of its middle row. Only the outer loop is shared.
// CHECK-LABEL: func.func private @triangle_worker
// CHECK: vector.broadcast
// CHECK: scf.parallel
// CHECK-LABEL: func.func @triangle
// CHECK: call @pyopt_run_tasks
func.func @triangle(%out: memref<2048x4096xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pair = vector.broadcast %x : f32 to vector<2xf32>
  scf.forall (%i) in (2048) {
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      %k = arith.addi %j, %j : index
      vector.store %pair, %out[%i, %k] : memref<2048x4096xf32>, vector<2xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @on_tensors
// CHECK: scf.forall
func.func @on_tensors(%t: tensor<?xf32>, %one: tensor<1xf32>, %n: index) -> tensor<?xf32> {
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

func.func @show(%rows: index, %columns: index) {
  %sum, %last = call @digits(%rows, %columns) : (index, index) -> (index, index)
  %both = vector.from_elements %sum, %last : vector<2xindex>
  vector.print %both : vector<2xindex>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  // OUT: ( 100, 100 )
  call @show(%c7, %c0) : (index, index) -> ()
  // OUT-NEXT: ( 100, 0 )
  call @show(%c1, %c1) : (index, index) -> ()
  // OUT-NEXT: ( 1276, 48 )
  call @show(%c7, %c7) : (index, index) -> ()

  %table = memref.alloca() : memref<5x7xindex>
  linalg.fill ins(%c1 : index) outs(%table : memref<5x7xindex>)
  call @small(%table) : (memref<5x7xindex>) -> ()
  %row = vector.load %table[%c3, %c0] : memref<5x7xindex>, vector<7xindex>
  // OUT-NEXT: ( 0, 1, 1, 9, 1, 1, 18 )
  vector.print %row : vector<7xindex>

  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %c2047 = arith.constant 2047 : index
  %c4092 = arith.constant 4092 : index
  %big = memref.alloc() : memref<2048x4096xf32>
  linalg.fill ins(%zero : f32) outs(%big : memref<2048x4096xf32>)
  call @triangle(%big, %two) : (memref<2048x4096xf32>, f32) -> ()
  %corner = vector.load %big[%c2047, %c4092] : memref<2048x4096xf32>, vector<4xf32>
  // OUT-NEXT: ( 2, 2, 0, 0 )
  vector.print %corner : vector<4xf32>
  memref.dealloc %big : memref<2048x4096xf32>
  return
}
