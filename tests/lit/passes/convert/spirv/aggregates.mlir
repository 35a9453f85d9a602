// RUN: pyopt %s --convert-complex-to-spirv --convert-tensor-to-spirv | FileCheck %s

func.func @f(%x: f32, %i: index, %j: index, %z: complex<f32>) -> (complex<f32>, complex<f32>, f32, i32) {
  // CHECK: spirv.Constant dense<[1.000000e+00, 2.000000e+00]> : vector<2xf32>
  %0 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  // CHECK: spirv.CompositeConstruct %arg0, %arg0
  %1 = complex.create %x, %x : complex<f32>
  // CHECK: spirv.CompositeExtract %{{.*}}[1 : i32]
  %2 = complex.im %z : complex<f32>
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  // CHECK: spirv.Variable : !spirv.ptr<!spirv.array<6 x i32>, Function>
  // CHECK: spirv.IMul %{{.*}}, %cst3_i32
  %3 = tensor.extract %table[%i, %j] : tensor<2x3xi32>
  return %0, %1, %2, %3 : complex<f32>, complex<f32>, f32, i32
}
