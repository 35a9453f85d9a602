// RUN: pyopt %s --tile-convolutions="triple=aarch64 features=+sve" | FileCheck %s --check-prefix=CONV
// RUN: pyopt %s --tile-poolings="triple=aarch64" | FileCheck %s --check-prefix=POOL

// CONV-LABEL: func.func @convolution
// CONV: vector.vscale
// CONV: memref.alloc
// CONV: vector.fma {{.*}} : vector<[4]xf32>
// POOL: linalg.conv_2d_nhwc_hwcf
func.func @convolution(%image: memref<1x10x10x32xf32>, %filter: memref<3x3x32x48xf32>, %out: memref<1x8x8x48xf32>) {
  linalg.conv_2d_nhwc_hwcf ins(%image, %filter : memref<1x10x10x32xf32>, memref<3x3x32x48xf32>) outs(%out : memref<1x8x8x48xf32>)
  return
}

// CONV-LABEL: func.func @pooling
// CONV-NEXT: linalg.pooling_nchw_max
// POOL-LABEL: func.func @pooling
// POOL-NOT: memref.alloc
// POOL: vector.shuffle {{.*}} [0, 2, 5, 7]
// POOL-NEXT: arith.maximumf {{.*}} : vector<4xf32>
func.func @pooling(%image: memref<1x3x16x16xf32>, %window: memref<2x2xf32>, %out: memref<1x3x8x8xf32>) {
  linalg.pooling_nchw_max {strides = dense<2> : tensor<2xi64>} ins(%image, %window : memref<1x3x16x16xf32>, memref<2x2xf32>) outs(%out : memref<1x3x8x8xf32>)
  return
}
