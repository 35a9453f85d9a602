// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{'nvvm.kernel' attribute attached to unexpected op}}
func.func private @f() attributes {nvvm.kernel}

// -----

gpu.module @m [#nvvm.target<chip = "sm_90">] {
  // expected-error @+1 {{'nvvm.wgmma.fence.aligned' op is not supported on sm_90}}
  nvvm.wgmma.fence.aligned
}

// -----

// expected-error @+1 {{The optimization level must be a number between 0 and 3.}}
gpu.module @m [#nvvm.target<O = 4>] {}

// -----

llvm.func @f(%x: f64) {
  // expected-error @+1 {{unimplemented variant for MMA shape <8, 8, 8>}}
  nvvm.mma.sync A[%x] B[%x] C[%x, %x] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 8>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  llvm.return
}
