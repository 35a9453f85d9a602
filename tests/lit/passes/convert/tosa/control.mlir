// RUN: pyopt %s --tosa-to-scf --tosa-to-mlprogram | FileCheck %s

// CHECK-LABEL: @branch(
// CHECK: tensor.extract
// CHECK: scf.if
// CHECK: tosa.exp
// CHECK: scf.yield
// CHECK: scf.yield
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%a: tensor<2xf32>):
    %y = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %y : tensor<2xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @loop(
// CHECK: scf.while
// CHECK: tosa.greater
// CHECK: tensor.extract
// CHECK: scf.condition
// CHECK: tosa.add
// CHECK: scf.yield
func.func @loop(%n: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %r:2 = tosa.while_loop (%i = %n, %a = %x) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
    %c = tosa.greater %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %a: tensor<2xf32>):
    %y = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %i, %y : tensor<i32>, tensor<2xf32>
  }
  return %r#1 : tensor<2xf32>
}

// CHECK-LABEL: @scatter(
// CHECK: scf.for
// CHECK: scf.for
// CHECK: tensor.extract
// CHECK: arith.index_cast
// CHECK: tensor.extract_slice
// CHECK: tensor.insert_slice
// CHECK: scf.yield
// CHECK: scf.yield
func.func @scatter(%0: tensor<2x3x4xf32>, %1: tensor<2x2xi32>, %2: tensor<2x2x4xf32>) -> (tensor<2x3x4xf32>) {
  %r0 = tosa.scatter %0, %1, %2 : (tensor<2x3x4xf32>, tensor<2x2xi32>, tensor<2x2x4xf32>) -> (tensor<2x3x4xf32>)
  return %r0 : tensor<2x3x4xf32>
}

// CHECK: ml_program.global
// CHECK-LABEL: @variables(
// CHECK: ml_program.global_load
// CHECK: ml_program.global_store
tosa.variable @count = dense<0> : tensor<2xi32>
func.func @variables() {
  %x = tosa.variable_read @count : tensor<2xi32>
  tosa.variable_write @count, %x : tensor<2xi32>
  return
}
