// Operands at the ends of their ranges, through the passes by name and through the automatic route.
// RUN: pyrun %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: pyopt %s --convert-complex-to-llvm --convert-vector-to-llvm \
// RUN:   | pyrun --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: pyopt %s --convert-complex-to-standard \
// RUN:   | pyrun --entry-point-result=void | FileCheck %s --match-full-lines

func.func @complex(%x: f32, %y: f32) {
  %z = complex.create %x, %y : complex<f32>
  %w = complex.create %y, %x : complex<f32>
  %size = complex.abs %z : complex<f32>
  %ratio = complex.div %z, %w : complex<f32>
  %real = complex.re %ratio : complex<f32>
  vector.print %size : f32
  vector.print %real : f32
  return
}

func.func @mask(%count: index) {
  %mask = vector.create_mask %count : vector<2xi1>
  vector.print %mask : vector<2xi1>
  return
}

func.func @near_zero(%x: f32) {
  %xs = vector.broadcast %x : f32 to vector<2xf32>
  %0 = math.expm1 %xs : vector<2xf32>
  %1 = math.log1p %0 : vector<2xf32>
  vector.print %1 : vector<2xf32>
  %long = arith.extf %x : f32 to f80
  %2 = math.expm1 %long : f80
  %3 = math.log1p %2 : f80
  %4 = arith.truncf %3 : f80 to f32
  vector.print %4 : f32
  return
}

func.func @main() {
  %huge3 = arith.constant 3.0e30 : f32
  %huge4 = arith.constant 4.0e30 : f32
  %tiny3 = arith.constant 3.0e-30 : f32
  %tiny4 = arith.constant 4.0e-30 : f32
  // CHECK: 5e+30
  // CHECK-NEXT: 0.96
  call @complex(%huge3, %huge4) : (f32, f32) -> ()
  // CHECK-NEXT: 5e-30
  // CHECK-NEXT: 0.96
  call @complex(%tiny3, %tiny4) : (f32, f32) -> ()
  %most3 = arith.constant 1.8e38 : f32
  %most4 = arith.constant 2.4e38 : f32
  // CHECK-NEXT: 3e+38
  // CHECK-NEXT: 0.96
  call @complex(%most3, %most4) : (f32, f32) -> ()

  %many = arith.constant 4294967296 : index
  %negative = arith.constant -3000000000 : index
  // CHECK-NEXT: ( 1, 1 )
  call @mask(%many) : (index) -> ()
  // CHECK-NEXT: ( 0, 0 )
  call @mask(%negative) : (index) -> ()

  // CHECK-NEXT: ( 3e-30, 3e-30 )
  // CHECK-NEXT: 3e-30
  call @near_zero(%tiny3) : (f32) -> ()
  return
}
