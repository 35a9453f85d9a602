// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

func.func private @mark(i32)

// CHECK-LABEL: @same_condition(
// CHECK-NEXT: cf.cond_br %arg1, ^bb3, ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb3
// CHECK-NEXT: call @mark(%arg2) : (i32) -> ()
// CHECK-NEXT: return %arg2 : i32
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb3
// CHECK-NEXT: call @mark(%arg3) : (i32) -> ()
// CHECK-NEXT: return %arg3 : i32
// CHECK-NEXT: ^bb3:  // pred: ^bb0
// CHECK-NEXT: call @mark(%arg3) : (i32) -> ()
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
func.func @same_condition(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %d, ^first, ^other
^again:
  call @mark(%a) : (i32) -> ()
  cf.cond_br %c, ^taken, ^other
^taken:
  return %a : i32
^other:
  call @mark(%b) : (i32) -> ()
  return %b : i32
^first:
  call @mark(%b) : (i32) -> ()
  cf.cond_br %c, ^again, ^other
}

// CHECK-LABEL: @no_cases(
// CHECK-NEXT: return %arg1 : i32
func.func @no_cases(%flag: i32, %a: i32) -> i32 {
  cf.switch %flag : i32, [default: ^end(%a : i32)]
^end(%result: i32):
  return %result : i32
}

// CHECK-LABEL: @jump_to_jump(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: call @mark(%arg1) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb3(%arg1 : i32)
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT: call @mark(%arg2) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb3(%arg2 : i32)
// CHECK-NEXT: ^bb3(%0: i32):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT: cf.br ^bb4(%0 : i32)
// CHECK-NEXT: ^bb4(%1: i32):  // 2 preds: ^bb3, ^bb4
// CHECK-NEXT: call @mark(%1) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb4(%arg1 : i32)
func.func @jump_to_jump(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  call @mark(%a) : (i32) -> ()
  cf.br ^relay(%a : i32)
^right:
  call @mark(%b) : (i32) -> ()
  cf.br ^relay(%b : i32)
^relay(%x: i32):
  cf.br ^loop(%x : i32)
^loop(%y: i32):
  call @mark(%y) : (i32) -> ()
  cf.br ^loop(%a : i32)
}
