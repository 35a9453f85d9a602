// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL

// The printer chooses its own aliases, numbers them by first use and defines inner ones first.
#tiled = affine_map<(i)[n] -> (i floordiv 4 + n)>
#positive = affine_set<(i) : (i >= 1)>
!buffer = memref<8xf32, affine_map<(i) -> (i * 2)>>

// CHECK:      #map = affine_map<(d0)[s0] -> (d0 floordiv 4 + s0)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 - 1 >= 0)>
// CHECK-NEXT: #distinct = distinct[0]<#map>
// CHECK-NEXT: module
// CHECK-NEXT: {a = #distinct, b = [#set, distinct[1]<>], c = memref<8xf32, #map1>}

// LOCAL-NOT: #
// LOCAL:     a = distinct[0]<affine_map<(d0)[s0] -> (d0 floordiv 4 + s0)>>
"demo.op"() {c = !buffer, b = [#positive, distinct[3]<>], a = distinct[9]<#tiled>} : () -> ()
