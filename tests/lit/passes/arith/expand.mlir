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

// A tie goes to the right operand, which is right if that is +0 or the other is no zero.
// CHECK-LABEL: @constant_operands
// CHECK-NOT: arith.bitcast
// CHECK: arith.cmpf ult, %arg0, %{{.*}} : f64
// CHECK: arith.ori
func.func @constant_operands(%x: f64, %y: f32) -> (f32, f32, f64) {
  %zero = arith.constant 0.0 : f32
  %six = arith.constant 6.0 : f32
  %wide_zero = arith.constant 0.0 : f64
  %0 = arith.maximumf %y, %zero : f32
  %1 = arith.minimumf %six, %y : f32
  %2 = arith.minimumf %x, %wide_zero : f64
  return %0, %1, %2 : f32, f32, f64
}

// CHECK-LABEL: @hidden_sign
// CHECK-NOT: arith.bitcast
// CHECK: return
func.func @hidden_sign(%row: memref<8xf32>, %x: f32) -> f32 {
  %kept = memref.alloca() : memref<f32>
  %0 = affine.for %i = 0 to 8 iter_args(%most = %x) -> f32 {
    %1 = affine.load %row[%i] : memref<8xf32>
    %2 = arith.maximumf %most, %1 : f32
    affine.yield %2 : f32
  }
  memref.store %0, %kept[] : memref<f32>
  %3 = memref.load %kept[] : memref<f32>
  %4 = arith.subf %x, %3 : f32
  %5 = math.exp %4 : f32
  return %5 : f32
}

// CHECK-LABEL: @sign_that_shows
// CHECK-COUNT-3: arith.andi
func.func @sign_that_shows(%x: f32, %y: f32, %out: memref<f32>) -> (f32, memref<f32>) {
  %0 = arith.maximumf %x, %y : f32
  %1 = arith.divf %x, %0 : f32
  %2 = math.exp %1 : f32
  %3 = arith.maximumf %x, %y : f32
  memref.store %3, %out[] : memref<f32>
  %returned = memref.alloc() : memref<f32>
  %4 = arith.maximumf %x, %y : f32
  memref.store %4, %returned[] : memref<f32>
  return %2, %returned : f32, memref<f32>
}
