// RUN: pyopt %s --test-math-polynomial-approximation=enable-avx2 | FileCheck %s

// CHECK: %[[ESTIMATE:.*]] = x86vector.avx.rsqrt %arg0
// CHECK: math.fma %[[ESTIMATE]]
// CHECK: vector.shape_cast %arg1 : vector<16xf32> to vector<2x8xf32>
// CHECK-COUNT-4: x86vector.avx.rsqrt
// CHECK: math.rsqrt %arg3
// CHECK: math.rsqrt %arg4
// CHECK: arith.extf %arg5
// CHECK: x86vector.avx.rsqrt
func.func @roots(%a: vector<8xf32>, %b: vector<16xf32>, %c: vector<2x8xf32>, %d: vector<5xf32>, %e: f32, %h: vector<8xf16>) -> (vector<8xf32>, vector<16xf32>, vector<2x8xf32>, vector<5xf32>, f32, vector<8xf16>) {
  %0 = math.rsqrt %a : vector<8xf32>
  %1 = math.rsqrt %b : vector<16xf32>
  %2 = math.rsqrt %c : vector<2x8xf32>
  %3 = math.rsqrt %d : vector<5xf32>
  %4 = math.rsqrt %e : f32
  %5 = math.rsqrt %h : vector<8xf16>
  return %0, %1, %2, %3, %4, %5 : vector<8xf32>, vector<16xf32>, vector<2x8xf32>, vector<5xf32>, f32, vector<8xf16>
}
