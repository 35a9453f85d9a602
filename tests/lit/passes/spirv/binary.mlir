// REQUIRES: spirv-tools
// RUN: pytranslate --mlir-to-spirv %S/Inputs/scan.mlir -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpEntryPoint GLCompute %main_kernel "main_kernel"
// CHECK: OpEntryPoint GLCompute %main_kernel_
// CHECK: OpExecutionMode %main_kernel LocalSize 4 1 1
// CHECK: OpControlBarrier
// CHECK: OpLoopMerge
// CHECK: OpAtomicIAdd
