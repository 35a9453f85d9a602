// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: not pytranslate --mlir-to-llvmir %s 2>&1 | FileCheck %s --check-prefix=LLVM

// LLVM: error: this form of 'nvvm.tcgen05.mma' cannot be translated to LLVM IR
llvm.func @products(%t: !llvm.ptr<6>, %l: i64, %i: i32, %c: i1) {
  // CHECK: nvvm.tcgen05.mma %arg0, %arg1
  nvvm.tcgen05.mma %t, %l, %l, %i, %c {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  // CHECK: nvvm.tcgen05.mma.sp %arg0, %arg1
  nvvm.tcgen05.mma.sp %t, %l, %l, %i, %c, %t {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>)
  // CHECK: nvvm.tcgen05.mma.ws %arg0, %arg1
  nvvm.tcgen05.mma.ws %t, %l, %l, %i, %c {kind = #nvvm.tcgen05_mma_kind<f16>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  // CHECK: nvvm.tcgen05.mma.ws.sp %arg0, %arg1
  nvvm.tcgen05.mma.ws.sp %t, %l, %l, %i, %c, %t {kind = #nvvm.tcgen05_mma_kind<f16>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>)
  llvm.return
}
