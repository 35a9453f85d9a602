// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=2 | FileCheck %s --check-prefix=HEX
// RUN: pyopt %s --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefix=ELIDE

// CHECK: dense<[1, -1, 256]> : tensor<3xi16>
// HEX:   dense<"0x0100FFFF0001"> : tensor<3xi16>
// ELIDE: dense_resource<__elided__> : tensor<3xi16>
"demo.constant"() {value = dense<"0x0100ffff0001"> : tensor<3xi16>} : () -> ()

// CHECK: dense<5.000000e-01> : tensor<1000000x1000000xf32>
// HEX:   dense<5.000000e-01>
// ELIDE: dense<5.000000e-01>
"demo.constant"() {value = dense<0.5> : tensor<1000000x1000000xf32>} : () -> ()

// CHECK:      dense_resource<weights> : tensor<2xi8>
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     weights: "0x04000000ABCD"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   exporter: {
// CHECK-NEXT:     trained: true
"demo.constant"() {value = dense_resource<weights> : tensor<2xi8>} : () -> ()

{-#
  dialect_resources: {builtin: {unused: "0x0100000000", weights: "0x04000000abcd"}},
  external_resources: {exporter: {trained: true}}
#-}
