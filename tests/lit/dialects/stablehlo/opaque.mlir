// MLIR lacks the dialect, so where it reads the ops as unregistered they stay so, until lowered.
// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --emit-bytecode | pyopt --allow-unregistered-dialect --canonicalize | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --stablehlo-legalize-to-linalg | FileCheck %s --check-prefix=LOWERED

// CHECK: "stablehlo.negate"(%arg0)
// CHECK: <{comparison_direction = #stablehlo<comparison_direction LT>}>
// LOWERED: arith.cmpi ult
func.func @less(%a: tensor<2xui8>, %b: tensor<2xui8>) -> tensor<2xi1> {
  %unused = "stablehlo.negate"(%a) : (tensor<2xui8>) -> tensor<2xui8>
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}
