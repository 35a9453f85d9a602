// RUN: pyopt %s --split-input-file --load-pass-plugin=%S/Inputs/sabotage.py --cse --sabotage \
// RUN:   --check-passes --check-passes-time-limit=0.3 --check-passes-reproducer=%t \
// RUN:   --verify-diagnostics -o /dev/null

// The reproducer is that of the last chunk.
// RUN: not pyopt %t --load-pass-plugin=%S/Inputs/sabotage.py --run-reproducer --check-passes \
// RUN:   --check-passes-reproducer=%t.again 2>&1 | FileCheck %s
// CHECK: error: --sabotage changed what @caller does
// CHECK-NEXT: argument 0: 2
// CHECK-NEXT: before: result 0 is 4
// CHECK-NEXT: after: result 0 is 2

// expected-error @below {{after:  result 1 at [0, 1] is 0.0}}
// expected-note @below {{--run-reproducer}}
func.func @tensor(%t: tensor<?x2xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant {become = 0.0 : f32} 0.25 : f32
  %new = tensor.insert %x into %t[%c0, %c1] : tensor<?x2xf32>
  return %t, %new : tensor<?x2xf32>, tensor<?x2xf32>
}

// -----

// expected-error @below {{before: argument 0 at [1, 2] is -9}}
// expected-note @below {{--run-reproducer}}
func.func @strided(%m: memref<2x3xi16, strided<[?, 2], offset: 5>>) {
  %x = arith.constant -9 : i16
  affine.store %x, %m[1, 2] {erase} : memref<2x3xi16, strided<[?, 2], offset: 5>>
  return
}

// -----

// expected-error @below {{before: result 0 at [1, 2] is 50}}
// expected-note @below {{--run-reproducer}}
func.func @vector(%v: vector<2x3xi8>) -> vector<2x3xi8> {
  %x = arith.constant 50 : i8
  %new = vector.insert %x, %v[1, 2] {forward = 1} : i8 into vector<2x3xi8>
  return %new : vector<2x3xi8>
}

// -----

// expected-error @below {{after:  prints no line 2}}
// expected-note @below {{--run-reproducer}}
func.func @prints(%x: i32) {
  vector.print %x : i32
  vector.print %x : i32 {erase}
  return
}

// -----

// expected-error @below {{after:  crashes (aborted)}}
// expected-note @below {{--run-reproducer}}
func.func @crashes() {
  %ok = arith.constant {become = false} true
  cf.assert %ok, "no"
  return
}

// -----

// expected-error @below {{after:  does not finish in 0.3 s}}
// expected-note @below {{--run-reproducer}}
func.func @hangs() {
  %again = arith.constant {become = true} false
  cf.br ^loop
^loop:
  cf.cond_br %again, ^loop, ^exit
^exit:
  return
}

// -----

// expected-error @below {{--sabotage changed what @strict does}}
// expected-note @below {{--run-reproducer}}
func.func @strict(%a: vector<16xf32>, %b: vector<16xf32>, %c: vector<16xf32>) -> vector<16xf32> {
  %ab = arith.addf %a, %b : vector<16xf32>
  %abc = arith.addf %ab, %c {reassociate} : vector<16xf32>
  return %abc : vector<16xf32>
}

// -----

// expected-error @below {{--sabotage changed what @beyond_rounding does}}
// expected-note @below {{--run-reproducer}}
func.func @beyond_rounding(%x: f32) -> f32 {
  %factor = arith.constant {become = 1.01 : f32} 1.0 : f32
  %y = arith.mulf %x, %factor fastmath<fast> : f32
  return %y : f32
}

// -----

// Guards that hold do not excuse a pass.
// expected-error @below {{--sabotage changed what @defined does}}
// expected-note @below {{--run-reproducer}}
func.func @defined(%x: i32, %v: vector<2xi32>, %f: f32) -> (i32, vector<2xi32>, i32) {
  %shifted = arith.shli %x, %x overflow<nsw, nuw> : i32
  %quotient = arith.divsi %shifted, %x exact : i32
  %lanes = arith.shrui %v, %v : vector<2xi32>
  %whole = arith.fptoui %f : f32 to i32
  %sum = arith.addi %whole, %x {forward = 0} : i32
  return %quotient, %lanes, %sum : i32, vector<2xi32>, i32
}

// -----

func.func private @callee(%x: i32) -> i32 {
  %twice = arith.addi %x, %x {forward = 0} : i32
  return %twice : i32
}

// expected-error @below {{--sabotage changed what @caller does}}
// expected-note @below {{--run-reproducer}}
func.func @caller(%x: i32) -> i32 {
  %y = call @callee(%x) : (i32) -> i32
  return %y : i32
}
