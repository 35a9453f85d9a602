// RUN: pyopt %s --split-input-file --load-pass-plugin=%S/Inputs/sabotage.py \
// RUN:   --allow-unregistered-dialect -p 'builtin.module(func.func(sabotage))' --check-passes \
// RUN:   --check-passes-time-limit=0.1 --verify-diagnostics -o /dev/null

// expected-remark @below {{ran 1 function around 1 pass: no result changed}}
module {
  func.func @loose(%a: vector<16xf32>, %b: vector<16xf32>, %c: vector<16xf32>) -> vector<16xf32> {
    %ab = arith.addf %a, %b fastmath<reassoc> : vector<16xf32>
    %abc = arith.addf %ab, %c fastmath<reassoc> {reassociate} : vector<16xf32>
    return %abc : vector<16xf32>
  }

  // expected-warning @below {{cannot check @scalable: it takes a value of type 'vector<[4]xf32>'}}
  func.func @scalable(%v: vector<[4]xf32>) {
    return
  }

  // expected-warning @below {{cannot check @unknown: cannot lower 'some.op' to LLVM}}
  func.func @unknown() {
    "some.op"() : () -> ()
    return
  }

  func.func private @launch(i32)

  // expected-warning @below {{cannot check @risky: it calls the external @launch}}
  func.func @risky(%x: i32) {
    call @launch(%x) : (i32) -> ()
    return
  }

  // expected-warning @below {{cannot check @unused: it is private, and no checked function}}
  func.func private @unused() {
    return
  }

  // expected-warning @below {{cannot check @endless: on generated inputs it does not finish}}
  func.func @endless() {
    cf.br ^loop
  ^loop:
    cf.br ^loop
  }

  // expected-warning @below {{cannot check @huge: its arguments are too large}}
  func.func @huge(%m: memref<1000000x1000000xf32>) {
    return
  }

  module {
    // expected-warning @below {{cannot check @inner: it is in a nested module}}
    func.func @inner() {
      return
    }
  }
}

// -----

// A pass may give an undefined result any value.

// expected-remark @below {{ran 5 functions}}
module {
  // expected-warning @below {{cannot check @shift after --sabotage: its result was undefined}}
  func.func @shift() -> i32 {
    %x = arith.constant 33 : i32
    %y = arith.shli %x, %x {become = 5 : i32} : i32
    return %y : i32
  }

  // expected-warning @below {{its result was undefined}}
  func.func @overflow() -> i8 {
    %x = arith.constant 100 : i8
    %y = arith.addi %x, %x overflow<nsw> {become = 5 : i8} : i8
    return %y : i8
  }

  // expected-warning @below {{its result was undefined}}
  func.func @conversion() -> i8 {
    %x = arith.constant 1000.0 : f32
    %y = arith.fptosi %x {become = 5 : i8} : f32 to i8
    return %y : i8
  }

  // expected-warning @below {{its result was undefined}}
  func.func @uninitialised() -> i32 {
    %t = tensor.empty() : tensor<i32>
    %y = tensor.extract %t[] {become = 5 : i32} : tensor<i32>
    return %y : i32
  }

  // expected-warning @below {{its result was undefined}}
  func.func @out_of_bounds(%m: memref<2x2xi32>) -> i32 {
    %y = affine.load %m[0, 2] {become = 500 : i32} : memref<2x2xi32>
    return %y : i32
  }
}

// -----

// expected-warning @below {{no function could be run, so no pass was checked}}
module {}
