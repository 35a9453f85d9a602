// RUN: pyopt %s --rocdl-attach-target='chip=gfx1100 wave64=false' --convert-gpu-to-rocdl=chipset=gfx1100 | FileCheck %s
// RUN: pytranslate %s --mlir-to-amdgcn --mcpu=gfx90a | FileCheck %s --check-prefix=ASM

// A stand-in for the linker, called as `ld.lld -shared IN -o OUT`, passes the object on.
// RUN: mkdir -p %t/llvm/bin && printf '#!/bin/sh\ncp "$2" "$4"' > %t/llvm/bin/ld.lld
// RUN: chmod +x %t/llvm/bin/ld.lld
// RUN: pyopt %s --rocdl-attach-target --convert-gpu-to-rocdl=chipset=gfx900 \
// RUN:   --reconcile-unrealized-casts --gpu-module-to-binary=toolkit=%t | FileCheck %s --check-prefix=BIN

// BIN: #gpu.object<#rocdl.target, bin = "\7FELF{{.*}}lanes.kd
// ASM: .amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
// ASM: ds_bpermute_b32
// CHECK: gpu.module @device [#rocdl.target<chip = "gfx1100", flags = {no_wave64}>]
gpu.module @device {
  gpu.func @lanes(%out: memref<64xf16>, %n: i32) kernel {
    // CHECK: rocdl.wavefrontsize range <i32, 32, 65>
    %size = gpu.subgroup_size upper_bound 64 : index
    %lane = gpu.lane_id
    %x = memref.load %out[%lane] : memref<64xf16>
    // The lanes before the first are not valid.
    // CHECK: llvm.icmp "sge"
    %y, %valid = gpu.shuffle up %x, %n, %n : f16
    // CHECK: rocdl.readfirstlane
    %first = gpu.subgroup_broadcast %x, first_active_lane : f16
    %z = arith.select %valid, %y, %first : f16
    memref.store %z, %out[%size] : memref<64xf16>
    gpu.return
  }
}
