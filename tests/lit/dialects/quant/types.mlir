// RUN: pyopt %s --mlir-print-op-generic | pyopt --canonicalize | FileCheck %s
// RUN: pyopt %s --emit-bytecode | pyopt --canonicalize | FileCheck %s
// RUN: pyopt %s --normalize-quant-types | FileCheck %s --check-prefix=NORMAL

// CHECK: @kinds(!quant.any<i8>, !quant.any<u4<1:3>:f16>, !quant.calibrated<f32<-1.000000e+00:2.500000e+00>>)
func.func private @kinds(!quant.any<i8>, !quant.any<u4<1:3>:f16>, !quant.calibrated<f32<-1.0:2.5>>)

// CHECK: @axis(tensor<2x!quant.uniform<u8:f32:0, {5.000000e-01:3,2.000000e+00}>>)
func.func private @axis(tensor<2x!quant.uniform<u8:f32:0, {0.5:3, 2.0}>>)

// CHECK{LITERAL}: @blocks(tensor<2x4x!quant.uniform<i8:f32:{0:1}, {{2.000000e+00:1}, {4.000000e+00}}>>)
// NORMAL: @blocks(tensor<2x4x!quant.uniform<i8:f32:0, {2.000000e+00:1,4.000000e+00}>>)
func.func private @blocks(tensor<2x4x!quant.uniform<i8:f32:{0:1}, {{2.0:1}, {4.0}}>>)

// Only the round trip that rounds stays.
// CHECK-LABEL: @round_trips
// CHECK-NEXT: %0 = quant.qcast %arg0 : f32 to !quant.uniform<i8<-8:7>:f32, 2.000000e+00:3>
// CHECK-NEXT: %1 = quant.dcast %0
// CHECK-NEXT: return %1, %0
!q = !quant.uniform<i8<-8:7>:f32, 2.0:3>
func.func @round_trips(%x: f32) -> (f32, !q) {
  %0 = quant.qcast %x : f32 to !q
  %1 = quant.dcast %0 : !q to f32
  %2 = quant.qcast %1 : f32 to !q
  %3 = quant.scast %2 : !q to i8
  %4 = quant.scast %3 : i8 to !q
  return %1, %4 : f32, !q
}
