// RUN: pyopt %s | pyopt --transform-interpreter | FileCheck %s

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: gpu.module @nvidia
  gpu.module @nvidia {
    // CHECK: llvm.func @f(%{{.*}}: !llvm.ptr<3>
    gpu.func @f(%m: memref<f32, #gpu.address_space<workgroup>>, %n: i32, %x: f32) -> (index, i32, f32) {
      // CHECK: nvvm.read.ptx.sreg.ctaid.x
      %id = gpu.global_id x
      // CHECK: nvvm.redux.sync add
      %sum = gpu.subgroup_reduce add %n uniform : (i32) -> i32
      // CHECK: @__nv_expf
      %y = math.exp %x : f32
      // CHECK: nvvm.cp.async.commit.group
      %group = nvgpu.device_async_create_group
      gpu.return %id, %sum, %y : index, i32, f32
    }
  }
  // CHECK-LABEL: gpu.module @amd
  gpu.module @amd {
    gpu.func @f() kernel {
      // CHECK: @__ockl_printf_begin
      gpu.printf "here"
      gpu.return
    }
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %modules = transform.structured.match ops{["gpu.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %nvidia, %amd = transform.split_handle %modules : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_patterns to %nvidia {
      transform.apply_patterns.gpu.gpu_rewrite_patterns
    } : !transform.any_op
    transform.apply_conversion_patterns to %nvidia {
      transform.apply_conversion_patterns.dialect_to_llvm "math"
      transform.apply_conversion_patterns.gpu.gpu_to_nvvm {benefit = 10 : i16}
      transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm
      transform.apply_conversion_patterns.nvgpu.nvgpu_to_nvvm
      transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm", "nvvm"], partial_conversion} : !transform.any_op
    transform.apply_conversion_patterns to %amd {
      transform.apply_conversion_patterns.gpu.gpu_to_rocdl chipset = "gfx942"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm", "rocdl"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
