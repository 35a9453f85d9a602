// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// Such ops also arise in a loop of blocks that has just become unreachable.
// CHECK: %0 = arith.addi %0, %c0
%zero = arith.constant 0 : index
%0 = arith.addi %0, %zero : index
"test.use"(%0) : (index) -> ()
