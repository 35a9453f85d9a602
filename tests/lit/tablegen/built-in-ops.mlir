// REQUIRES: mlir-22-headers
// RUN: pyopt -I /usr/lib/llvm-22/include --load-dialect-plugin=%S/Inputs/ToArith.td %s --canonicalize \
// RUN:   2>&1 | FileCheck %s

// CHECK-NOT: warning
// CHECK: demo.fast flags <nnan,ninf>
// CHECK-NEXT: demo.fast{{$}}
// CHECK-NEXT: %[[DIFFERENCE:.*]] = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %[[SCALED:.*]] = demo.scale %[[DIFFERENCE]] by 5 : i32
// CHECK-NEXT: arith.muli %[[SCALED]], %{{.*}} overflow<nsw>
func.func @f(%x: i32, %y: i32) -> i32 {
  demo.fast flags <ninf, nnan>
  demo.fast flags <none>
  %five = arith.constant 5 : i32
  %0 = demo.sub %x, %y : i32
  %1 = arith.muli %0, %five : i32
  %2 = arith.muli %1, %five overflow<nsw> : i32
  return %2 : i32
}
