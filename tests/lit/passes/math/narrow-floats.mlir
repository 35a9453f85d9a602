// RUN: pyopt %s --math-extend-to-supported-types=extra-types=f16 | FileCheck %s
// RUN: pyopt %s --arith-emulate-unsupported-floats=source-types=bf16 \
// RUN:   | FileCheck %s --check-prefix=ARITH
// RUN: pyopt %s --test-math-polynomial-approximation | FileCheck %s --check-prefix=POLYNOMIAL
// RUN: not pyopt %s --math-extend-to-supported-types=target-type=i32 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: could not map target type 'i32' to a known floating-point type

// CHECK-LABEL: @functions
// CHECK-NEXT: %0 = arith.extf %arg0 fastmath<contract> : bf16 to f32
// CHECK-NEXT: %1 = math.exp %0 : f32
// CHECK-NEXT: %2 = arith.truncf %1 fastmath<contract> : f32 to bf16
// CHECK-NEXT: math.exp %arg1 : f16
// CHECK-NEXT: math.exp %arg2 : f80
// POLYNOMIAL: arith.extf %arg0 : bf16 to f32
// POLYNOMIAL: math.fma
// POLYNOMIAL: arith.extf %arg1 : f16 to f32
// POLYNOMIAL: math.exp %arg2 : f80
func.func @functions(%x: bf16, %y: f16, %z: f80) -> (bf16, f16, f80) {
  %0 = math.exp %x : bf16
  %1 = math.exp %y : f16
  %2 = math.exp %z : f80
  return %0, %1, %2 : bf16, f16, f80
}

// ARITH-LABEL: @arithmetic
// ARITH: arith.addf {{.*}} : vector<2xf32>
// ARITH: %[[SUM:.*]] = vector.mask %arg1 { vector.reduction <add>, {{.*}} into f32 }
// ARITH-NEXT: arith.truncf %[[SUM]] fastmath<contract> : f32 to bf16
func.func @arithmetic(%v: vector<2xbf16>, %mask: vector<2xi1>) -> bf16 {
  %0 = arith.addf %v, %v : vector<2xbf16>
  %1 = vector.mask %mask { vector.reduction <add>, %0 : vector<2xbf16> into bf16 }
    : vector<2xi1> -> bf16
  return %1 : bf16
}
