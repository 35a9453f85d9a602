// RUN: pyopt %s --convert-math-to-libm | FileCheck %s

// CHECK-DAG: func.func private @pow(f64, f64) -> f64 attributes {llvm.readnone}
// CHECK-DAG: func.func private @erff(f32) -> f32
// CHECK-LABEL: @calls
// CHECK-NEXT: call @pow(%arg0, %arg0)
// CHECK: vector.extract %arg1[0]
// CHECK-NEXT: arith.extf
// CHECK-NEXT: call @erff
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: vector.insert
// CHECK: call @erff
func.func @calls(%x: f64, %v: vector<2xf16>) -> (f64, vector<2xf16>) {
  %0 = math.powf %x, %x : f64
  %1 = math.erf %v : vector<2xf16>
  return %0, %1 : f64, vector<2xf16>
}
