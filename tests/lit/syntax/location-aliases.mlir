// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-debuginfo | FileCheck %s

// A location that an attribute uses is defined before the operations; the others, after them.
// CHECK:      #loc3 = loc("early")
// CHECK-NEXT: module {
// CHECK-NEXT:   "demo.first"() {origin = #loc3} : () -> () loc(#loc4)
// CHECK-NEXT:   "demo.second"() : () -> () loc(#loc2)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a.py":3:1 to :9)
// CHECK-NEXT: #loc2 = loc("b.py":7:2)
// CHECK-NEXT: #loc4 = loc(callsite(#loc1 at #loc2))
module {
  "demo.first"() {origin = loc("early")} : () -> () loc(callsite("a.py":3:1 to 3:9 at "b.py":7:2))
  "demo.second"() : () -> () loc(#later)
} loc(unknown)
#later = loc(fused[unknown, "b.py":7:2])
