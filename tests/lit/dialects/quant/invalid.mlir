// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{illegal storage type minimum: -200}}
!t = !quant.uniform<i8<-200:1>:f32, 1.0>

// -----
// expected-error @+1 {{scale -1.000000e+00 out of expressed type range}}
!t = !quant.uniform<i8:f32, -1.0>

// -----
!t = !quant.uniform<i8:f32:0, {1.0, 2.0}>
func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{quantized dimension size does not match number of scales}}
  %0 = quant.qcast %x : tensor<3xf32> to tensor<3x!t>
  return
}

// -----
func.func @f(%x: i16) {
  // expected-error @+1 {{storage type in quantized type expected to match integer type}}
  %0 = quant.scast %x : i16 to !quant.any<i8>
  return
}
