// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/impure.py | FileCheck %s

%a = arith.constant 1 : i32
%b = arith.constant 2 : i32

// CHECK: %at2 = impure.here
// CHECK: %at3 = impure.here
%0 = impure.here
%1 = impure.here

// CHECK-COUNT-3: impure.show %c1_i32 /* 1 */
// CHECK: impure.show %c2_i32 /* 2 */
impure.show %a
impure.show %a
impure.show %a
impure.show %b

// CHECK: number = 0
// CHECK: number = 1
// CHECK: number = 2
impure.ticket
impure.ticket
impure.ticket
impure.ticket

%2 = impure.lanes %a
%3 = impure.lanes %a
%4 = impure.lanes %b
%5 = impure.lanes %b
// CHECK: vector.print %{{.*}} : vector<2xf32>
vector.print %4 : vector<2xf32>
