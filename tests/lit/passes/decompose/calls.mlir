// RUN: pyopt %s --decompose-indirect-calls | FileCheck %s --check-prefix=DIRECT
// RUN: pyrun %s --entry-point-result=void | FileCheck %s --match-full-lines

!t = tensor<2xi32>
!step = (!t) -> !t

func.func @double(%x: !t) -> !t {
  %0 = arith.addi %x, %x : !t
  return %0 : !t
}

func.func @clear_first(%x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %0 = tensor.insert %zero into %x[%c0] : !t
  return %0 : !t
}

// DIRECT-LABEL: @show(%arg0: index,
// DIRECT:       scf.index_switch %arg0
// DIRECT-NEXT:  case 1
// DIRECT-NEXT:  call @clear_first
// DIRECT:       default
// DIRECT-NEXT:  call @double
func.func @show(%f: !step, %x: !t) {
  %c0 = arith.constant 0 : index
  %y = func.call_indirect %f(%x) : !step
  %old = tensor.extract %x[%c0] : !t
  %new = tensor.extract %y[%c0] : !t
  %both = vector.from_elements %old, %new : vector<2xi32>
  vector.print %both : vector<2xi32>
  return
}

func.func @choose(%first: i1) -> !step {
  %double = func.constant @double : !step
  %clear = func.constant @clear_first : !step
  %0 = arith.select %first, %double, %clear : !step
  return %0 : !step
}

func.func @main() {
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : !t
  %true = arith.constant true
  %false = arith.constant false
  %choose = func.constant @choose : (i1) -> !step
  %double = func.call_indirect %choose(%true) : (i1) -> !step
  %clear = func.call_indirect %choose(%false) : (i1) -> !step
  // CHECK: ( 3, 0 )
  call @show(%clear, %x) : (!step, !t) -> ()
  // CHECK-NEXT: ( 3, 6 )
  call @show(%double, %x) : (!step, !t) -> ()
  return
}
