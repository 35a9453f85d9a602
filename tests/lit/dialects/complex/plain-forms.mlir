// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: complex<f32>, %arg1: complex<f32>) {
    %0 = complex.add %arg0, %arg1 : complex<f32>
    %1 = complex.atan2 %arg0, %arg1 : complex<f32>
    %2 = complex.div %arg0, %arg1 : complex<f32>
    %3 = complex.eq %arg0, %arg1 : complex<f32>
    %4 = complex.mul %arg0, %arg1 : complex<f32>
    %5 = complex.neq %arg0, %arg1 : complex<f32>
    %6 = complex.pow %arg0, %arg1 : complex<f32>
    %7 = complex.sub %arg0, %arg1 : complex<f32>
    %8 = complex.angle %arg0 : complex<f32>
    %9 = complex.conj %arg0 : complex<f32>
    %10 = complex.cos %arg0 : complex<f32>
    %11 = complex.exp %arg0 : complex<f32>
    %12 = complex.expm1 %arg0 : complex<f32>
    %13 = complex.im %arg0 : complex<f32>
    %14 = complex.log %arg0 : complex<f32>
    %15 = complex.log1p %arg0 : complex<f32>
    %16 = complex.neg %arg0 : complex<f32>
    %17 = complex.re %arg0 : complex<f32>
    %18 = complex.rsqrt %arg0 : complex<f32>
    %19 = complex.sign %arg0 : complex<f32>
    %20 = complex.sin %arg0 : complex<f32>
    %21 = complex.sqrt %arg0 : complex<f32>
    %22 = complex.tan %arg0 : complex<f32>
    %23 = complex.tanh %arg0 : complex<f32>
    return
  }
}
