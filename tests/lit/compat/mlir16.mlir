// Each function is valid in MLIR 16.
// RUN: pyopt %s -o %t 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: FileCheck %s < %t
// RUN: pyopt %t --mlir-version=22 | FileCheck %s
// RUN: not pyopt %s --mlir-version=22 2>&1 | FileCheck %s --check-prefix=STRICT

// WARN: mlir16.mlir:17:8: warning: 'arith.maxf' is now 'arith.maximumf'
// WARN-NOT: 'arith.maxf'
// WARN: warning: 'maxf' is now 'maximumf'
// STRICT: error: custom op 'arith.maxf' is unknown

// CHECK-LABEL: @extrema
// CHECK: arith.maximumf %arg0, %arg0 fastmath<fast> : f32
// CHECK: arith.minimumf
// CHECK: memref.atomic_rmw maximumf
func.func @extrema(%x: f32, %m: memref<f32>, %v: vector<4xf32>) {
  %0 = arith.maxf %x, %x fastmath<fast> : f32
  %1 = "arith.minf"(%x, %0) : (f32, f32) -> f32
  %2 = memref.atomic_rmw maxf %x, %m[] : (f32, memref<f32>) -> f32
  // CHECK: vector.reduction <minnumf>
  %3 = vector.reduction <minf>, %v : vector<4xf32> into f32
  // CHECK: reduce ("maximumf")
  %4 = affine.parallel (%i) = (0) to (4) reduce ("maxf") -> f32 {
    %5 = arith.maxf %x, %x : f32
    affine.yield %5 : f32
  }
  return
}

// CHECK-LABEL: @vectors
func.func @vectors(%x: f32, %i: i32, %v: vector<4xf32>, %m: vector<2x4xf32>, %z: vector<f32>) {
  // CHECK: vector.broadcast %arg0 : f32 to vector<4xf32>
  %0 = vector.splat %x : vector<4xf32>
  // CHECK: vector.extract %arg3[1] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %m[1] : vector<2x4xf32>
  // CHECK: vector.extract %arg3[1, 2] : f32 from vector<2x4xf32>
  %2 = vector.extract %m[1 : i64, 2] : vector<2x4xf32>
  // CHECK: %[[I:.*]] = arith.index_cast %arg1 : i32 to index
  // CHECK: vector.extract %arg2[%[[I]]] : f32 from vector<4xf32>
  %3 = vector.extractelement %v[%i : i32] : vector<4xf32>
  // CHECK: vector.insert %arg0, %arg4 [] : f32 into vector<f32>
  %4 = vector.insertelement %x, %z[] : vector<f32>
  // CHECK: llvm.intr.matrix.transpose %arg2 {columns = 2 : i32, rows = 2 : i32}
  %5 = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>
  // CHECK: llvm.intr.matrix.multiply %arg2, %arg2
  %6 = vector.matrix_multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32}
      : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  // CHECK: vector.transpose %arg3, [1, 0]
  %7 = "vector.transpose"(%m) {transp = [1, 0]} : (vector<2x4xf32>) -> vector<4x2xf32>
  // CHECK: vector.shuffle %arg2, %arg2 [0, 5]
  %8 = "vector.shuffle"(%v, %v) {mask = [0, 5]} : (vector<4xf32>, vector<4xf32>) -> vector<2xf32>
  return
}

// CHECK-LABEL: @buffers
func.func @buffers(%t: tensor<?xf32>, %m: memref<8xf32>) {
  // CHECK: bufferization.to_buffer %arg0 : tensor<?xf32> to memref<?xf32>
  %0 = bufferization.to_memref %t : memref<?xf32>
  // CHECK: %[[T:.*]] = bufferization.to_tensor %arg1 : memref<8xf32> to tensor<8xf32>
  %1 = bufferization.to_tensor %m : memref<8xf32>
  // CHECK: bufferization.materialize_in_destination %[[T]] in writable %arg1
  memref.tensor_store %1, %m : memref<8xf32>
  // CHECK: memref.expand_shape %arg1 {{\[\[}}0, 1]] output_shape [2, 4]
  %2 = memref.expand_shape %m [[0, 1]] : memref<8xf32> into memref<2x4xf32>
  // CHECK: %[[N:.*]] = tensor.dim %arg0, %c0
  // CHECK: %[[ROWS:.*]] = arith.divsi %[[N]], %c4
  // CHECK: tensor.expand_shape %arg0 {{.*}} output_shape [%[[ROWS]], 4]
  %3 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  // CHECK: linalg.pack
  %4 = tensor.empty() : tensor<2x4xf32>
  %5 = tensor.pack %1 inner_dims_pos = [0] inner_tiles = [4] into %4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// CHECK-LABEL: @structured
func.func @structured(%a: tensor<2x3xi8>, %b: tensor<4x3xi8>, %c: tensor<2x4xi32>, %d: tensor<3x4xi8>, %s: i8) {
  // CHECK: linalg.matmul indexing_maps
  %0 = linalg.matmul_transpose_b ins(%a, %b : tensor<2x3xi8>, tensor<4x3xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  // CHECK: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
  %1 = linalg.matmul_unsigned ins(%a, %d : tensor<2x3xi8>, tensor<3x4xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  // CHECK: linalg.generic
  // CHECK: %[[WIDE:.*]] = arith.extsi %{{.*}} : i8 to i32
  // CHECK: arith.muli %in, %[[WIDE]]
  %2 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%c, %s : tensor<2x4xi32>, i8) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  // CHECK: (%in: i32, %init: i32)
  %3 = linalg.map ins(%c : tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) (%x: i32) {
    %y = arith.addi %x, %x : i32
    linalg.yield %y : i32
  }
  return
}

// CHECK-LABEL: @loops
func.func @loops(%n: index, %x: f32) {
  // CHECK: scf.reduce(%arg1, %[[Y:.*]] : f32, f32) {
  // CHECK: arith.addf
  // CHECK: arith.mulf
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %x) -> (f32, f32) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %1 = arith.addf %a, %b : f32
      scf.reduce.return %1 : f32
    }
    %y = arith.negf %x : f32
    scf.reduce(%y) : f32 {
    ^bb0(%a: f32, %b: f32):
      %1 = arith.mulf %a, %b : f32
      scf.reduce.return %1 : f32
    }
  }
  // CHECK: scf.parallel
  // CHECK-NEXT: scf.reduce
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.yield
  }
  // CHECK: scf.forall (%{{.*}}) in (%arg0)
  scf.foreach_thread (%i) in (%n) {
    scf.foreach_thread.perform_concurrently {
    }
  }
  // CHECK: scf.forall (%{{.*}}) in (%arg0)
  "scf.foreach_thread"(%n) ({
  ^bb0(%i: index):
    "scf.foreach_thread.perform_concurrently"() ({
    ^bb0:
    }) : () -> ()
  }) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> ()
  // CHECK: affine.for %{{.*}} = 0 to %arg0 step 2
  "affine.for"(%n) ({
  ^bb0(%i: index):
    "affine.yield"() : () -> ()
  }) {lower_bound = affine_map<() -> (0)>, upper_bound = affine_map<()[n] -> (n)>, step = 2 : index} : (index) -> ()
  return
}

llvm.func @printf(!llvm.ptr<i8>, ...) -> i32
// CHECK: llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_ctors {ctors = [@start], priorities = [0 : i32]}
llvm.func @start() {
  llvm.return
}

// CHECK-LABEL: @pointers
llvm.func @pointers(%p: !llvm.ptr<i32>, %s: !llvm.ptr<i8>, %f: !llvm.ptr<func<i32 (i32)>>, %x: i32, %v: vector<4xi32>) {
  // CHECK: llvm.mlir.zero : !llvm.ptr
  %0 = llvm.mlir.null : !llvm.ptr<f32>
  // CHECK: llvm.call @printf(%arg1, %arg3) vararg(!llvm.func<i32 (ptr, ...)>)
  %1 = llvm.call @printf(%s, %x) : (!llvm.ptr<i8>, i32) -> i32
  // CHECK: llvm.call %arg2(%arg3) : !llvm.ptr, (i32) -> i32
  %2 = llvm.call %f(%x) : (i32) -> i32
  // CHECK: llvm.atomicrmw add %arg0, %arg3 monotonic : !llvm.ptr, i32
  %3 = llvm.atomicrmw add %p, %x monotonic : i32
  // CHECK: llvm.cmpxchg %arg0, %arg3, %arg3 acq_rel monotonic : !llvm.ptr, i32
  %4 = llvm.cmpxchg %p, %x, %x acq_rel monotonic : i32
  // CHECK: (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  %5 = llvm.getelementptr %p[%v] : (!llvm.ptr<i32>, vector<4xi32>) -> !llvm.vec<4 x ptr<i32>>
  // CHECK: llvm.alloca %arg3 x f64
  %6 = "llvm.alloca"(%x) : (i32) -> !llvm.ptr<f64>
  // CHECK: "llvm.intr.memcpy"(%arg1, %arg1, %arg3) <{isVolatile = true}>
  %true = llvm.mlir.constant(true) : i1
  "llvm.intr.memcpy"(%s, %s, %x, %true) : (!llvm.ptr<i8>, !llvm.ptr<i8>, i32, i1) -> ()
  // CHECK: llvm.intr.stackrestore %arg1 : !llvm.ptr
  llvm.intr.stackrestore %s
  // CHECK: llvm.intr.vacopy %arg1 to %[[STACK:.*]] : !llvm.ptr, !llvm.ptr
  %7 = llvm.intr.stacksave : !llvm.ptr<i8>
  llvm.intr.vacopy %s to %7
  // CHECK: llvm.intr.lifetime.start %arg0 : !llvm.ptr
  llvm.intr.lifetime.start 4, %p : !llvm.ptr<i32>
  // CHECK: llvm.call @start()
  "llvm.call"() {callee = @start} : () -> ()
  llvm.return
}
