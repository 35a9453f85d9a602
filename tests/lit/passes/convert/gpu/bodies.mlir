// RUN: pyopt %s --convert-gpu-to-nvvm | FileCheck %s

gpu.module @m {
  // CHECK-LABEL: @branching_reduction
  // CHECK: nvvm.shfl.sync
  // CHECK: llvm.icmp "ugt"
  // CHECK: nvvm.barrier0
  gpu.func @branching_reduction(%x: i32, %out: memref<i32>) kernel {
    %most = gpu.all_reduce %x uniform {
    ^bb0(%a: i32, %b: i32):
      %is_first = arith.cmpi ugt, %a, %b : i32
      cf.cond_br %is_first, ^first, ^second
    ^first:
      gpu.yield %a : i32
    ^second:
      gpu.yield %b : i32
    } : (i32) -> i32
    memref.store %most, %out[] : memref<i32>
    gpu.return
  }

  // CHECK-LABEL: @narrow_arguments
  // CHECK: llvm.sext %arg0 : i8 to i32
  // CHECK: llvm.zext %arg1 : i1 to i32
  // CHECK: llvm.alloca %{{.*}} x !llvm.struct<(i32, i32, f64)>
  gpu.func @narrow_arguments(%byte: i8, %bit: i1, %half: f16) kernel {
    gpu.printf "%d %d %f", %byte, %bit, %half : i8, i1, f16
    gpu.return
  }
}
