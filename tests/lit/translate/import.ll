; RUN: pytranslate --import-llvm %s | FileCheck %s
; RUN: pytranslate --import-llvm %s | pytranslate --mlir-to-bitcode -O0 | pytranslate --import-llvm \
; RUN:   | FileCheck %s --check-prefix=BITCODE
; RUN: pytranslate --import-llvm %s --prefer-unregistered-intrinsics --import-structs-as-literals \
; RUN:   --emit-expensive-warnings 2>&1 | FileCheck %s --check-prefix=OPTIONS

; CHECK: llvm.mlir.global private constant @mlir.llvm.nameless_global_0("\C3\A9\FF")
@0 = private constant [3 x i8] c"é\FF"

; MLIR loses what makes this variable's loads unknown.
; CHECK: @shared(0 : i32) {addr_space = 0 : i32, externally_initialized}
@shared = externally_initialized global i32 0

%pair = type { i32, float }

; CHECK-LABEL: llvm.func @sum(%arg0: !llvm.ptr {llvm.noalias}, %arg1: i64) -> f32
; CHECK:   %[[ZERO:.*]] = llvm.mlir.constant(0 : i64)
; CHECK:   llvm.br ^bb1(%[[ZERO]], %{{.*}} : i64, f32)
; CHECK: ^bb1(%[[I:.*]]: i64, %{{.*}}: f32):
; CHECK:   llvm.getelementptr inbounds %arg0[%[[I]], 1] {{.*}} !llvm.struct<"pair", (i32, f32)>
; CHECK:   llvm.intr.fabs
; CHECK:   llvm.fadd {{.*}} {fastmathFlags = #llvm.fastmath<nnan>}
; CHECK-NOT: llvm.unreachable
; BITCODE: llvm.func @sum(%arg0: !llvm.ptr {llvm.noalias}, %arg1: i64) -> f32
; OPTIONS: warning: unhandled metadata: !0 on %x = load float
; OPTIONS: llvm.getelementptr {{.*}} !llvm.struct<(i32, f32)>
; OPTIONS: llvm.call_intrinsic "llvm.fabs.f32"
define float @sum(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds %pair, ptr %p, i64 %i, i32 1
  %x = load float, ptr %at, !noundef !{}
  %size = call float @llvm.fabs.f32(float %x)
  %more = fadd nnan float %total, %size
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %more
dead:
  unreachable
}

; A bundle that LLVM acts on stays.
; CHECK-LABEL: @bundles
; CHECK: llvm.call %arg0() ["deopt"(%{{.*}} : i32)]
define void @bundles(ptr %f) {
  call void %f() ["deopt"(i32 1), "note"(i32 2)]
  ret void
}

; CHECK: @streaming() attributes {arm_locally_streaming, arm_streaming_compatible}
declare void @streaming() "aarch64_pstate_sm_body" "aarch64_pstate_sm_compatible"
