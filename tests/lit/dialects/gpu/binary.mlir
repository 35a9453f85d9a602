// RUN: pyopt %s | pyopt | FileCheck %s

// CHECK: gpu.binary @code <#gpu.select_object<1 : i64>> [#gpu.object<#nvvm.target, "fat">, #gpu.object<#nvvm.target, properties = {O = 2 : i64}, kernels = <[#gpu.kernel_metadata<"k", () -> ()>]>, assembly = "ptx">]
gpu.binary @code <#gpu.select_object<1>> [
  #gpu.object<#nvvm.target, "fat">,
  #gpu.object<#nvvm.target, properties = {O = 2}, kernels = <[#gpu.kernel_metadata<"k", () -> ()>]>, assembly = "ptx">]
