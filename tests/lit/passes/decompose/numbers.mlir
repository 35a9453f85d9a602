// RUN: pyopt %s --decompose-number-ops | pyrun --entry-point-result=void | FileCheck %s

func.func @floats(%x: vector<4xf32>) {
  %low = arith.constant dense<1.0> : vector<4xf32>
  %high = arith.constant dense<5.0> : vector<4xf32>
  %clamped = math.clampf %x to [%low, %high] : vector<4xf32>
  // CHECK: ( 1, 1, 3, 5 )
  vector.print %clamped : vector<4xf32>
  %infinite = math.isinf %x : vector<4xf32>
  // CHECK-NEXT: ( 1, 0, 0, 1 )
  vector.print %infinite : vector<4xi1>
  %normal = math.isnormal %x : vector<4xf32>
  // CHECK-NEXT: ( 0, 0, 1, 0 )
  vector.print %normal : vector<4xi1>
  return
}

func.func @complex_bits(%bits: i64) {
  %z = complex.bitcast %bits : i64 to complex<f32>
  %re = complex.re %z : complex<f32>
  // CHECK-NEXT: 1
  vector.print %re : f32
  %zero = arith.constant 0.0 : f32
  %im = complex.im %z : complex<f32>
  %moved = complex.create %im, %zero : complex<f32>
  %back = complex.bitcast %moved : complex<f32> to i64
  // CHECK-NEXT: 1073741824
  vector.print %back : i64
  return
}

func.func @scan(%v: vector<2x3xi32>, %start: vector<2xi32>) {
  %sums, %last = vector.scan <add>, %v, %start {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  // CHECK-NEXT: ( ( 100, 101, 103 ), ( 200, 204, 209 ) )
  vector.print %sums : vector<2x3xi32>
  return
}

func.func @powers(%x: f32, %n: index) {
  %0 = math.fpowi %x, %n : f32, index
  %1 = math.ipowi %n, %n : index
  // CHECK-NEXT: 8
  vector.print %0 : f32
  // CHECK-NEXT: 27
  vector.print %1 : index
  return
}

func.func @quotient(%x: f32) {
  %0 = complex.create %x, %x : complex<f32>
  %1 = complex.div %0, %0 : complex<f32>
  %2 = complex.re %1 : complex<f32>
  // CHECK-NEXT: 1
  vector.print %2 : f32
  %3 = complex.sign %0 : complex<f32>
  %4 = complex.im %3 : complex<f32>
  // CHECK-NEXT: 0.707107
  vector.print %4 : f32
  return
}

func.func @main() {
  // Minus infinity, the least subnormal number, 3 and infinity.
  %x = arith.constant dense<[0xFF800000, 0x00000001, 3.0, 0x7F800000]> : vector<4xf32>
  %one_plus_two_i = arith.constant 0x400000003F800000 : i64
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %start = arith.constant dense<[100, 200]> : vector<2xi32>
  call @floats(%x) : (vector<4xf32>) -> ()
  call @complex_bits(%one_plus_two_i) : (i64) -> ()
  call @scan(%v, %start) : (vector<2x3xi32>, vector<2xi32>) -> ()
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3 : index
  call @powers(%two, %three) : (f32, index) -> ()
  %huge = arith.constant 3.0e38 : f32
  call @quotient(%huge) : (f32) -> ()
  return
}
