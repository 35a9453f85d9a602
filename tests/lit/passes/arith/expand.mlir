// RUN: pyopt %s --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1" -o %t
// RUN: FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=GONE < %t
// RUN: pyopt %s --arith-expand | FileCheck %s --check-prefix=PLAIN

// GONE-NOT: {{arith.(ceil|floor|max|min|scaling|extf|truncf)}}

// CHECK-LABEL: @divisions
// CHECK: arith.divsi
// CHECK: arith.divsi
// CHECK: arith.divui
// CHECK: arith.cmpi ult
func.func @divisions(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %0 = arith.ceildivsi %a, %b : vector<2xi8>
  %1 = arith.floordivsi %0, %b : vector<2xi8>
  %2 = arith.ceildivui %1, %b : vector<2xi8>
  %3 = arith.minui %2, %a : vector<2xi8>
  return %3 : vector<2xi8>
}

// CHECK-LABEL: @zeros
// CHECK: arith.andi
// CHECK: arith.cmpf oeq
func.func @zeros(%x: f32, %y: f32) -> f32 {
  %0 = arith.maximumf %x, %y : f32
  return %0 : f32
}

// CHECK-LABEL: @small_floats
// CHECK: arith.bitcast %{{.*}} : i16 to bf16
// CHECK: arith.divf
// CHECK: arith.bitcast %{{.*}} : i4 to f4E2M1FN
// CHECK: arith.mulf
// PLAIN-LABEL: @small_floats
// PLAIN: arith.truncf %arg0 : f32 to bf16
// PLAIN: arith.extf %arg1 : f8E8M0FNU to f32
func.func @small_floats(%x: f32, %scale: f8E8M0FNU) -> f32 {
  %0 = arith.truncf %x : f32 to bf16
  %1 = arith.extf %0 : bf16 to f32
  %2 = arith.scaling_truncf %1, %scale : f32, f8E8M0FNU to f4E2M1FN
  %3 = arith.scaling_extf %2, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %3 : f32
}
