// RUN: pyopt --load-dialect-plugin=%S/Inputs/Demo.td %s --split-input-file --verify-diagnostics

func.func @f(%a: i32, %b: i64) {
  // expected-error @+1 {{'demo.sub' op requires the same type for all operands and results}}
  %0 = "demo.sub"(%a, %b) : (i32, i64) -> i32
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{requires the same type for all operands and results}}
  %0 = "demo.plain"(%a) : (tensor<4xf32>) -> tensor<5xf32>
}

// -----

func.func @f(%a: tensor<4xi8>) {
  // expected-error @+1 {{operand #0 must be ranked tensor of 32-bit float or 32-bit signless integer values, but got 'tensor<4xi8>'}}
  %0:2 = demo.split %a : (tensor<4xi8>) -> (tensor<1xi8>, tensor<3xi8>)
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{result #0 must be 1D tensor of any type values, but got 'tensor<f32>'}}
  %0:2 = demo.split %a : (tensor<4xf32>) -> (tensor<f32>, tensor<3xf32>)
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{failed to verify that all of {input, low, high} have same element type}}
  %0:2 = demo.split %a : (tensor<4xf32>) -> (tensor<1xf32>, tensor<3xi32>)
}

// -----

func.func @f(%box: !demo.box<i8>) {
  // expected-error @+1 {{failed to verify that the result is what the box holds}}
  %0 = "demo.open"(%box) : (!demo.box<i8>) -> i16
}

// -----

// expected-error @+1 {{failed to verify 'elementType': integer or floating-point}}
func.func private @f(!demo.box<index>)

// -----

// expected-error @+1 {{attribute 'coats' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive}}
demo.paint red none {coats = 0}

// -----

// expected-error @+1 {{attribute 'at' failed to satisfy constraint: f32 dense array attribute with exactly 2 elements}}
demo.paint red none at [1.0]

// -----

// expected-error @+1 {{invalid access attribute specification: "read|run"}}
demo.paint red "read|run"

// -----

// expected-error @+1 {{expected ::demo::Mode to be one of: fast, slow}}
demo.paint red none in haste

// -----

// expected-error @+1 {{expects parent op 'demo.scope'}}
demo.yield

// -----

// expected-error @+1 {{region #0 ('body') failed to verify constraint: region with 1 blocks}}
"demo.scope"() <{sym_name = "s"}> ({}) : () -> ()
