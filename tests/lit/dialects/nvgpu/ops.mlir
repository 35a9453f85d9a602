// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --convert-nvgpu-to-nvvm | FileCheck %s --check-prefix=NVVM

func.func @mma(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf16>) -> vector<2x2xf16> {
  // CHECK: nvgpu.mma.sync(%arg0, %arg1, %arg2) {mmaShape = [16, 8, 16]}
  // NVVM: nvvm.mma.sync A[%3, %4, %5, %6]  B[%7, %8]  C[%9, %10]
  %d = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return %d : vector<2x2xf16>
}
func.func @tf32(%a: vector<2x1xf32>, %b: vector<1x1xf32>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  // NVVM: #nvvm.mma_type<tf32>{{.*}} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %d = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 4], tf32Enabled} : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  return %d : vector<2x2xf32>
}
func.func @f64(%a: vector<1x1xf64>, %c: vector<1x2xf64>) -> vector<1x2xf64> {
  // NVVM: (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  %d = nvgpu.mma.sync (%a, %a, %c) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  return %d : vector<1x2xf64>
}
func.func @i4(%a: vector<2x8xi4>, %b: vector<1x8xi4>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  // NVVM: <satfinite>{{.*}}#nvvm.mma_type<s4>
  %d = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 32]} : (vector<2x8xi4>, vector<1x8xi4>, vector<2x2xi32>) -> vector<2x2xi32>
  return %d : vector<2x2xi32>
}
func.func @sp(%a: vector<2x2xf16>, %c: vector<2x2xf16>, %m: vector<2xi16>) -> vector<2x2xf16> {
  // NVVM: "mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {$0,$1},{$2,$3},{$4,$5},{$6,$7},$8,0x1;"
  %d = nvgpu.mma.sp.sync(%a, %a, %c) metadata(%m) {mmaShape = [16, 8, 16], sparsitySelector = 1 : i32} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return %d : vector<2x2xf16>
}
func.func @ld(%m: memref<128x128xf16, 3>, %i: index) -> (vector<2x2xf16>, vector<1x2xf16>) {
  // NVVM: nvvm.ldmatrix {{.*}}<col>, num = 2 : i32
  %a = nvgpu.ldmatrix %m[%i, %i] {transpose = true, numTiles = 2 : i32} : memref<128x128xf16, 3> -> vector<2x2xf16>
  %b = nvgpu.ldmatrix %m[%i, %i] {transpose = false, numTiles = 1 : i32} : memref<128x128xf16, 3> -> vector<1x2xf16>
  return %a, %b : vector<2x2xf16>, vector<1x2xf16>
}
func.func @cp(%s: memref<128xf32>, %d: memref<128xf32, #gpu.address_space<workgroup>>, %i: index, %n: index) {
  // NVVM: nvvm.cp.async.shared.global %{{.*}}, 16, cache =  cg
  %0 = nvgpu.device_async_copy %s[%i], %d[%i], 4 {bypassL1} : memref<128xf32> to memref<128xf32, #gpu.address_space<workgroup>>
  // CHECK: nvgpu.device_async_copy %arg0[%arg2], %arg1[%arg2], 2, %arg3
  // NVVM: nvvm.cp.async.shared.global %{{.*}}, 8, cache =  ca, %
  %1 = nvgpu.device_async_copy %s[%i], %d[%i], 2, %n : memref<128xf32> to memref<128xf32, #gpu.address_space<workgroup>>
  %2 = nvgpu.device_async_create_group %0, %1
  // NVVM: nvvm.cp.async.wait.group 1
  nvgpu.device_async_wait %2 {numGroups = 1 : i32}
  nvgpu.device_async_wait %2
  return
}
!d = !nvgpu.tensormap.descriptor<tensor = memref<32x32xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
func.func @tma(%s: memref<32x32xf32, 3>, %d: !d, %i: index, %p: i1) {
  // CHECK: nvgpu.tma.async.store %arg0 to %arg1[%arg2, %arg2], predicate = %arg3
  // NVVM: nvvm.cp.async.bulk.tensor.global.shared.cta {{.*}} predicate = %arg3
  nvgpu.tma.async.store %s to %d[%i, %i], predicate = %p : memref<32x32xf32, 3> -> !d
  nvgpu.tma.async.store %s to %d[%i, %i] : memref<32x32xf32, 3> -> !d
  return
}

// NVVM: scf.for {{.*}} -> (i32)
func.func @carried(%n: index, %first: !nvgpu.device.async.token) {
  %last = scf.for %i = %n to %n step %n iter_args(%group = %first) -> !nvgpu.device.async.token {
    nvgpu.device_async_wait %group
    %next = nvgpu.device_async_create_group %group
    scf.yield %next : !nvgpu.device.async.token
  }
  // NVVM: scf.index_switch %arg0 -> i32
  %chosen = scf.index_switch %n -> !nvgpu.device.async.token
  default {
    scf.yield %last : !nvgpu.device.async.token
  }
  return
}
