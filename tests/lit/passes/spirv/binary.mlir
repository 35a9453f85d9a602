// REQUIRES: spirv-tools
// RUN: pytranslate --mlir-to-spirv %S/Inputs/scan.mlir -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: pytranslate --deserialize-spirv %t.spv -o %t.mlir
// RUN: FileCheck %s --check-prefix=READ < %t.mlir
// RUN: pytranslate --no-implicit-module --serialize-spirv %t.mlir | spirv-val --target-env vulkan1.1 -
// RUN: not pytranslate --deserialize-spirv %t.mlir 2>&1 | FileCheck %s --check-prefix=TEXT

// READ: spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Matrix], [SPV_KHR_storage_buffer_storage_class]>
// READ: spirv.mlir.loop {
// READ: spirv.mlir.selection {
// READ: spirv.mlir.loop {
// TEXT: error: {{incorrect magic number|.*32-bit words}}

// CHECK: OpEntryPoint GLCompute %main_kernel "main_kernel"
// CHECK: OpEntryPoint GLCompute %main_kernel_
// CHECK: OpExecutionMode %main_kernel LocalSize 4 1 1
// CHECK: OpControlBarrier
// CHECK: OpLoopMerge
// CHECK: OpAtomicIAdd
