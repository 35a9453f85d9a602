// RUN: pyopt %s --remove-dead-values | FileCheck %s
// RUN: pyopt %s --remove-dead-values=canonicalize=false | FileCheck %s --check-prefix=POISON
// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(remove-dead-values))' | FileCheck %s --check-prefix=ALONE

// CHECK:      @helper(%[[X:.*]]: i32 {my.kept}) -> i32
// CHECK-NEXT:   return %[[X]]
// ALONE:      @helper(%{{.*}}: i32, %{{.*}}: i32 {my.kept}) -> (i32, i32)
// ALONE-NEXT:   arith.muli
func.func private @helper(%unused: i32, %x: i32 {my.kept}) -> (i32, i32) {
  %square = arith.muli %unused, %unused : i32
  return %square, %x : i32, i32
}

// CHECK: @address_taken(%{{.*}}: i32)
func.func private @address_taken(%unused: i32) {
  return
}

// CHECK: @public(%{{.*}}: i32)
func.func @public(%unused: i32) {
  return
}

// CHECK-LABEL: @caller
// CHECK-NEXT:  %[[SUM:.*]] = arith.addi
// CHECK-NEXT:  call @public(%[[SUM]])
// CHECK-NEXT:  call @helper(%arg0) : (i32) -> i32
func.func @caller(%a: i32) -> (i32, (i32) -> ()) {
  %product = arith.muli %a, %a : i32
  %sum = arith.addi %a, %a : i32
  call @public(%sum) : (i32) -> ()
  %r:2 = call @helper(%product, %a) : (i32, i32) -> (i32, i32)
  %f = constant @address_taken : (i32) -> ()
  return %r#1, %f : i32, (i32) -> ()
}

// CHECK-LABEL:  @loop
// CHECK:        scf.for {{.*}} -> (index) {
// CHECK-NOT:    arith.muli
// POISON-LABEL: @loop
// POISON:       %[[POISON:.*]] = ub.poison
// POISON-NEXT:  scf.for {{.*}} = %[[POISON]])
func.func @loop(%n: index, %m: index) -> index {
  %r:2 = scf.for %i = %n to %m step %n iter_args(%a = %n, %b = %n) -> (index, index) {
    %sum = arith.addi %a, %i : index
    %product = arith.muli %b, %i : index
    scf.yield %sum, %product : index, index
  }
  return %r#0 : index
}

// The value is needed, but not as the argument of the block.
// CHECK-LABEL: @blocks
// CHECK:       cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
func.func @blocks(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^first(%x : i32), ^second(%x : i32)
^first(%ignored: i32):
  return %x : i32
^second(%y: i32):
  return %y : i32
}
