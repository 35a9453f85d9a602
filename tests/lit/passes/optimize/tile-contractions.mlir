// RUN: pyopt %s --tile-contractions="triple=x86_64 cpu=x86-64-v3 threads=2" --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @packed
// CHECK-NOT: linalg
// CHECK: scf.parallel
// CHECK: memref.alloc() {alignment = 64 : i64} : memref<6x264xf32>
// CHECK: memref.alloc({{.*}}) {alignment = 64 : i64} : memref<?x256x16xf32>
// CHECK: %{{.*}}:12 = scf.for
// CHECK-COUNT-48: vector.fma {{.*}} : vector<8xf32>
// CHECK-NEXT: scf.yield
// CHECK: math.tanh {{.*}} : vector<8xf32>
// CHECK: memref.dealloc
// CHECK-NOT: linalg
func.func @packed(%a: memref<240x512xf32>, %b: memref<512x256xf32>, %c: memref<240x256xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<240x256xf32>)
  linalg.matmul ins(%a, %b : memref<240x512xf32>, memref<512x256xf32>) outs(%c : memref<240x256xf32>)
  linalg.tanh ins(%c : memref<240x256xf32>) outs(%c : memref<240x256xf32>)
  return
}

// CHECK-LABEL: func.func @small
// CHECK-NOT: memref.alloc
// CHECK-NOT: scf.parallel
// CHECK: vector.maskedload
// CHECK: arith.muli {{.*}} : vector<8xi32>
// CHECK: vector.maskedstore
func.func @small(%a: memref<3x5xi32>, %b: memref<5x7xi32>, %c: memref<3x7xi32>) {
  linalg.matmul ins(%a, %b : memref<3x5xi32>, memref<5x7xi32>) outs(%c : memref<3x7xi32>)
  return
}

// CHECK-LABEL: func.func @matvec
// CHECK-NOT: memref.alloc
// CHECK: vector.fma {{.*}} : vector<4xf64>
// CHECK-COUNT-4: vector.reduction <add>
func.func @matvec(%a: memref<8x64xf64>, %x: memref<64xf64>, %y: memref<8xf64>) {
  linalg.matvec ins(%a, %x : memref<8x64xf64>, memref<64xf64>) outs(%y : memref<8xf64>)
  return
}

// An op that reads the result in another order has to wait for all of it.
// CHECK-LABEL: func.func @not_an_epilogue
// CHECK: vector.fma
// CHECK: linalg.add
func.func @not_an_epilogue(%a: memref<8x8xf32>, %c: memref<8x8xf32>) {
  %flipped = memref.transpose %c (i, j) -> (j, i) : memref<8x8xf32> to memref<8x8xf32, strided<[1, 8]>>
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)
  linalg.add ins(%a, %flipped : memref<8x8xf32>, memref<8x8xf32, strided<[1, 8]>>) outs(%c : memref<8x8xf32>)
  return
}

// CHECK-LABEL: func.func @left_alone
// CHECK-COUNT-3: linalg.matmul
// CHECK-NEXT: linalg.conv_2d
func.func @left_alone(%a: memref<4x4xf32>, %bits: memref<4x4xi1>, %more: memref<4x4xi1>, %one: memref<1x1xf32>,
                      %tiled: memref<4x4xf32, affine_map<(i, j) -> (i floordiv 2, j, i mod 2)>>, %c: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  linalg.matmul ins(%bits, %bits : memref<4x4xi1>, memref<4x4xi1>) outs(%more : memref<4x4xi1>)
  linalg.matmul ins(%a, %tiled : memref<4x4xf32>, memref<4x4xf32, affine_map<(i, j) -> (i floordiv 2, j, i mod 2)>>) outs(%c : memref<4x4xf32>)
  linalg.conv_2d ins(%a, %one : memref<4x4xf32>, memref<1x1xf32>) outs(%c : memref<4x4xf32>)
  return
}
