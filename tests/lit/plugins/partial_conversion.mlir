// DEFINE: %{opt} = pyopt --load-pass-plugin=%S/Inputs/conversions.py %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// RUN: %{opt} --convert | FileCheck %s --check-prefixes=CHECK,CASTS
// RUN: %{opt} --convert=bridge | FileCheck %s --check-prefixes=CHECK,BRIDGES

// CHECK-LABEL: @signatures(%arg0: i32 {my.tag}, %arg1: i1) -> i32
// CHECK-NEXT:    %0 = call @signatures(%arg0, %arg1) : (i32, i1) -> i32
// CHECK-NEXT:    cf.cond_br %arg1, ^bb1(%0 : i32), ^bb1(%arg0 : i32)
// CHECK-NEXT:  ^bb1(%1: i32):
// CHECK-NEXT:    return %1 : i32
func.func @signatures(%a: i16 {my.tag}, %c: i1) -> i16 {
  %0 = call @signatures(%a, %c) : (i16, i1) -> i16
  cf.cond_br %c, ^end(%0 : i16), ^end(%a : i16)
^end(%r: i16):
  return %r : i16
}

// CHECK-LABEL: @split(%arg0: f32, %arg1: f32, %arg2: index, %arg3: i1) -> (f32, f32)
// CHECK-NEXT:    %0:2 = scf.for {{.*}} iter_args(%[[RE:.*]] = %arg0, %[[IM:.*]] = %arg1) -> (f32, f32)
// CHECK-NEXT:      %[[NEGATED:.*]] = arith.negf %[[IM]]
// CHECK-NEXT:      scf.yield %[[RE]], %[[NEGATED]]
// CHECK:         cf.cond_br %arg3, ^bb1(%0#0, %0#1 : f32, f32), ^bb1(%arg0, %arg1 : f32, f32)
func.func @split(%z: complex<f32>, %n: index, %c: i1) -> complex<f32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%w = %z) -> complex<f32> {
    %1 = complex.conj %w : complex<f32>
    scf.yield %1 : complex<f32>
  }
  cf.cond_br %c, ^end(%0 : complex<f32>), ^end(%z : complex<f32>)
^end(%r: complex<f32>):
  return %r : complex<f32>
}

// CHECK-LABEL: @unconverted_users
// CASTS-DAG:     unrealized_conversion_cast %arg0 : i32 to i16
// CASTS-DAG:     unrealized_conversion_cast %arg1, %arg2 : f32, f32 to complex<f32>
// BRIDGES-DAG:   arith.trunci %arg0 : i32 to i16
// BRIDGES-DAG:   complex.create %arg1, %arg2
// CHECK:         %[[OLD:.*]]:2 = "other.op"
// CASTS-DAG:     unrealized_conversion_cast %[[OLD]]#0 : i16 to i32
// CASTS-DAG:     unrealized_conversion_cast %[[OLD]]#1 : complex<f32> to f32, f32
// BRIDGES-DAG:   arith.extsi %[[OLD]]#0 : i16 to i32
// BRIDGES-DAG:   complex.im %[[OLD]]#1
// CHECK:         return {{.*}} : i32, f32, f32
func.func @unconverted_users(%a: i16, %z: complex<f32>) -> (i16, complex<f32>) {
  %0:2 = "other.op"(%a, %z) : (i16, complex<f32>) -> (i16, complex<f32>)
  return %0#0, %0#1 : i16, complex<f32>
}

// CHECK-LABEL: @recursively_legal
// CHECK:         arith.remsi
func.func @recursively_legal(%a: i8) {
  "other.scope"() ({
    %0 = arith.remsi %a, %a : i8
  }) : () -> ()
  return
}

// -----

func.func @no_pattern(%a: i16) {
  // expected-error @below {{failed to legalize operation 'arith.remsi' that was explicitly marked illegal}}
  %0 = arith.remsi %a, %a : i16
  return
}

// -----

// expected-error @below {{failed to legalize operation 'func.func'}}
func.func private @no_such_type(bf16)

// -----

func.func @endless(%a: i8, %b: i8) {
  // expected-error @+2 {{failed to legalize operation 'arith.maxsi'}}
  // expected-note @+1 {{its patterns keep creating 'arith.maxsi'}}
  %0 = arith.maxsi %a, %b : i8
  return
}
