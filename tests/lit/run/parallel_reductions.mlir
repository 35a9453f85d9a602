// RUN: pyrun %s --entry-point-result=void | FileCheck %s --match-full-lines

memref.global "private" constant @values : memref<3xi32> = dense<[-5, 3, -9]>

func.func @main() {
  %values = memref.get_global @values : memref<3xi32>
  %same = arith.constant 7 : i32
  %r:9 = affine.parallel (%i) = (0) to (3)
      reduce ("maxs", "mins", "maxu", "minu", "xori", "maxnumf", "minnumf", "assign", "mins")
      -> (i32, i32, i32, i32, i32, f32, f32, i32, si32) {
    %n = affine.load %values[%i] : memref<3xi32>
    %x = arith.sitofp %n : i32 to f32
    %signed = builtin.unrealized_conversion_cast %n : i32 to si32
    affine.yield %n, %n, %n, %n, %n, %x, %x, %same, %signed
      : i32, i32, i32, i32, i32, f32, f32, i32, si32
  }
  %least = builtin.unrealized_conversion_cast %r#8 : si32 to i32
  %integers = vector.from_elements %r#0, %r#1, %r#2, %r#3, %r#4, %r#7, %least : vector<7xi32>
  %floats = vector.from_elements %r#5, %r#6 : vector<2xf32>
  // CHECK: ( 3, -9, -5, 3, 15, 7, -9 )
  // CHECK-NEXT: ( 3, -9 )
  vector.print %integers : vector<7xi32>
  vector.print %floats : vector<2xf32>
  return
}
