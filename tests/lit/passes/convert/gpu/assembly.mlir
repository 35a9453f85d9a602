// RUN: pyopt %s | pyopt --convert-nvvm-to-llvm | FileCheck %s
// RUN: not pytranslate --mlir-to-llvmir %s 2>&1 | FileCheck %s --check-prefix=LLVM

// LLVM: error: this 'nvvm.mbarrier.init' has no intrinsic; run --convert-nvvm-to-llvm
llvm.func @f(%g: !llvm.ptr, %s: !llvm.ptr<3>, %c: !llvm.ptr<7>, %n: i32, %p: i1, %h: i16) {
  %three = llvm.mlir.constant(3 : i32) : i32
  // CHECK: "@$2 mbarrier.init.shared.b64 [$0], $1;", "r,n,b"
  nvvm.mbarrier.init %s, %three, predicate = %p : !llvm.ptr<3>, i32, i1
  // CHECK: nvvm.mbarrier.init
  nvvm.mbarrier.init %s, %n : !llvm.ptr<3>, i32
  // CHECK: mbarrier.try_wait.parity.b64 P1, [$0], $1, $2;{{.*}}, "l,r,r"
  nvvm.mbarrier.try_wait.parity %g, %n, %n : !llvm.ptr, i32, i32
  // CHECK: "@$6 cp.async.bulk.tensor.2d.{{.*}}.multicast::cluster [$0], [$1, {$2,$3} ], [$4], $5;", "l,l,r,r,r,h,b"
  nvvm.cp.async.bulk.tensor.shared.cluster.global %c, %g, %s, box[%n, %n] multicast_mask = %h predicate = %p : !llvm.ptr<7>, !llvm.ptr
  llvm.return
}
