// RUN: pyopt %s --linalg-vectorize-loops="triple=x86_64 cpu=haswell" | FileCheck %s
// RUN: pyopt %s --linalg-vectorize-loops="triple=aarch64 features=+sve threads=2" --approximate-vector-math=triple=aarch64 | FileCheck %s --check-prefix=SVE

// Short rows that follow each other in memory are one long loop.
// CHECK-LABEL: func.func @elementwise
// CHECK: memref.collapse_shape %arg0 {{.*}} into memref<99xf32>
// CHECK: math.exp {{.*}} : vector<32xf32>
// CHECK: vector.create_mask %c3 : vector<8xi1>
// CHECK: vector.maskedstore
// SVE-LABEL: func.func @elementwise
// SVE: scf.forall
// SVE-NOT: math.exp
// SVE: math.fma {{.*}} : vector<[16]xf32>
// SVE-NOT: math.exp
func.func @elementwise(%x: memref<33x3xf32>) {
  linalg.exp ins(%x : memref<33x3xf32>) outs(%x : memref<33x3xf32>)
  return
}

// CHECK-LABEL: func.func @reduction
// CHECK: scf.for {{.*}} -> (vector<16xf64>)
// CHECK: vector.reduction <add>, {{.*}} fastmath<reassoc>
// CHECK: vector.maskedload
// CHECK: arith.select
// CHECK: memref.store
// SVE-LABEL: func.func @reduction
// SVE-NOT: scf.parallel
// SVE: vector.reduction <add>, {{.*}} : vector<[8]xf64> into f64
func.func @reduction(%x: memref<?xf64>, %sum: memref<f64>) {
  linalg.reduce { arith.addf } ins(%x : memref<?xf64>) outs(%sum : memref<f64>) dimensions = [0]
  return
}

// CHECK-LABEL: func.func @transpose
// CHECK: vector.from_elements {{.*}} : vector<8xi32>
// CHECK-NEXT: vector.store
// SVE-LABEL: func.func @transpose
// SVE: vector.gather
func.func @transpose(%x: memref<64x32xi32>, %out: memref<32x64xi32>) {
  linalg.transpose ins(%x : memref<64x32xi32>) outs(%out : memref<32x64xi32>) permutation = [1, 0]
  return
}

// An op that could trap in a spare lane, one that needs a call, a reduction whose order matters,
// a strided output, and operands that overlap.
// CHECK-LABEL: func.func @left_alone
// CHECK-NEXT: linalg.div
// CHECK-NEXT: linalg.powf
// CHECK-NEXT: linalg.reduce
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: memref.subview
// CHECK-NEXT: memref.subview
// CHECK-NEXT: linalg.abs
func.func @left_alone(%n: memref<9xi32>, %x: memref<9xf32>, %s: memref<f32>, %y: memref<9xf32, strided<[2]>>) {
  linalg.div ins(%n, %n : memref<9xi32>, memref<9xi32>) outs(%n : memref<9xi32>)
  linalg.powf ins(%x, %x : memref<9xf32>, memref<9xf32>) outs(%x : memref<9xf32>)
  linalg.reduce { arith.subf } ins(%x : memref<9xf32>) outs(%s : memref<f32>) dimensions = [0]
  linalg.exp ins(%x : memref<9xf32>) outs(%y : memref<9xf32, strided<[2]>>)
  %head = memref.subview %x[0] [8] [1] : memref<9xf32> to memref<8xf32, strided<[1]>>
  %tail = memref.subview %x[1] [8] [1] : memref<9xf32> to memref<8xf32, strided<[1], offset: 1>>
  linalg.abs ins(%head : memref<8xf32, strided<[1]>>) outs(%tail : memref<8xf32, strided<[1], offset: 1>>)
  return
}

// A lookup at an offset from the index is one load, in a thread's share too.
// CHECK-LABEL: func.func @shifted
// CHECK: vector.load %arg0{{.*}} : memref<?xf32>, vector<32xf32>
// SVE-LABEL: func.func @shifted
// SVE: scf.forall
// SVE: vector.load %arg0{{.*}} : memref<?xf32>, vector<[16]xf32>
func.func @shifted(%x: memref<?xf32>, %by: index, %out: memref<256xf32>) {
  linalg.map outs(%out : memref<256xf32>) (%old: f32) {
    %i = linalg.index 0 : index
    %j = affine.apply affine_map<(i)[by] -> (i + by)>(%i)[%by]
    %element = memref.load %x[%j] : memref<?xf32>
    linalg.yield %element : f32
  }
  return
}
