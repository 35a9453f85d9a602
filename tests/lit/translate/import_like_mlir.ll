; REQUIRES: mlir-22
; DEFINE: %{flags} = --import-llvm %s --mlir-print-debuginfo --split-input-file=';'" ====="
; RUN: mlir-translate-22 %{flags} > %t
; RUN: pytranslate %{flags} | diff %t -

source_filename = "chunk"
target datalayout = "E-m:o-p:32:32-p1:64:64:64:32-i64:64-f80:32-v128:128-a:0:32-n8:16:32-S128-A5-G1-P2-Fi8"
target triple = "x86_64-apple-macosx"
module asm "foo"
module asm ""
module asm "bar"

; =====
source_filename = "chunk"

%0 = type { i32 }
%1 = type { i64, %0 }
%op = type opaque
%"a b" = type <{ i8, [2 x <2 x float>] }>
$c = comdat largest
$g2 = comdat any
$unused = comdat any
@0 = private constant [3 x i8] c"a\00\FF"
@1 = internal global ptr @0
@g1 = external global %op
@g2 = weak_odr hidden thread_local(localexec) local_unnamed_addr addrspace(3) global %1 zeroinitializer, section "s", comdat, align 8
@g3 = global %"a b" undef, comdat($c) #0
@g4 = extern_weak dllimport global i8
@g5 = common global [0 x i32] zeroinitializer
@g6 = global [2 x [2 x i8]] [[2 x i8] c"ab", [2 x i8] c"cd"]
@g7 = global [2 x <2 x i32>] [<2 x i32> <i32 1, i32 2>, <2 x i32> splat (i32 3)]
@g8 = global [2 x [2 x i32]] [[2 x i32] zeroinitializer, [2 x i32] [i32 1, i32 2]]
@g9 = global <2 x ptr> <ptr @g1, ptr null>
@g10 = global { half, bfloat, x86_fp80, fp128, float, float, double } { half 0xH3C00, bfloat 0xR3F80, x86_fp80 0xK3FFFA000000000000000, fp128 0xL00000000000000013FFF000000000000, float 0x7FF4000000000000, float 0x3FB99999A0000000, double -0.0 }
@g11 = global i64 sub (i64 ptrtoint (ptr @g1 to i64), i64 ptrtoint (ptr getelementptr inbounds nuw (i8, ptr @g4, i64 1) to i64))
@g12 = global [3 x i1] [i1 true, i1 false, i1 true]
@g13 = global [4 x i8] zeroinitializer
@g14 = global target("spirv.Event", i32, 1) zeroinitializer
@g15 = global ptr dso_local_equivalent @f
@g16 = global ptr addrspacecast (ptr addrspace(3) @g2 to ptr)
@g17 = global [2 x i32] [i32 1, i32 undef]
@g18 = global {} zeroinitializer
@g19 = global [0 x ptr] zeroinitializer
@g21 = global i128 -170141183460469231731687303715884105728, no_sanitize_address, code_model "large"
@llvm.used = appending global [1 x ptr] [ptr @g1], section "llvm.metadata"
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }, { i32, ptr, ptr } { i32 65535, ptr @f, ptr @g1 }]
@llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@al = weak protected unnamed_addr alias i8, getelementptr (i8, ptr @g6, i64 1)
@al2 = alias void (), ptr @f
@al3 = thread_local alias i8, ptr addrspace(3) @g2
@if = dso_local ifunc void (), ptr @res
define ptr @res() { ret ptr @f }
define void @f() comdat($c) {
  call void @al2()
  call void @if()
  call i32 @f(i32 1)
  ret void
}
attributes #0 = { "bss-section"="x" norecurse }

; =====
source_filename = "chunk"

declare void @use(...)
define void @v(<vscale x 4 x i32> %s, <2 x ptr> %ps, ptr %p, i64 %n, <2 x i64> %is) {
  call void (...) @use(<vscale x 4 x i32> splat (i32 7), <vscale x 2 x float> zeroinitializer, <2 x i1> splat (i1 true), <2 x i1> <i1 true, i1 false>, <2 x i7> zeroinitializer, [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]], <2 x ptr> <ptr @use, ptr @use>, [2 x i8] c"xy", <2 x float> <float 1.0, float poison>)
  %a = shufflevector <vscale x 4 x i32> %s, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %b = shufflevector <2 x ptr> %ps, <2 x ptr> undef, <3 x i32> <i32 1, i32 poison, i32 1>
  %b2 = shufflevector <2 x ptr> %ps, <2 x ptr> undef, <2 x i32> splat (i32 1)
  %c = getelementptr nusw {i32, [4 x i8]}, ptr %p, <2 x i64> %is, i32 1, i64 2
  %d = getelementptr i8, <2 x ptr> %ps, i64 %n
  %e = alloca inalloca i32, i64 %n, align 4, addrspace(2)
  %f = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4, !nontemporal !0, !invariant.load !1, !invariant.group !1, !mmra !2
  %g = load ptr, ptr %p, !dereferenceable !3, !nonnull !1, !mmra !4
  %h = inttoptr i64 %n to ptr, !dereferenceable_or_null !3
  store atomic i32 11, ptr @use syncscope("singlethread") seq_cst, align 4
  %i = atomicrmw volatile xor ptr @v, i32 12 monotonic
  %j = cmpxchg weak volatile ptr null, i32 13, i32 14 syncscope("x") acq_rel monotonic
  fence syncscope("x") release
  %k = fcmp nnan true float 1.5, 2.5
  %l = icmp samesign ult i32 %f, 15
  %m = select fast i1 %k, float 3.5, float 4.5
  %m2 = select i1 true, i32 16, i32 17, !prof !6
  %o = trunc nuw nsw i32 %f to i8
  %q = uitofp nneg i32 %f to float
  %q2 = fpext fast float %q to double
  %r = or disjoint i32 18, 19
  %t = ashr exact i32 %f, 20
  %u = insertvalue {i32, {i8, i8}} poison, i8 21, 1, 0
  %w = extractvalue {i32, {i8, i8}} %u, 1, 1
  %x = insertelement <2 x i32> undef, i32 22, i8 1
  %y = extractelement <2 x i32> <i32 23, i32 24>, i64 %n
  %z = freeze i32 25
  %va = va_arg ptr %p, double
  %ng = fneg nsz arcp double %va
  %as = tail call i32 asm sideeffect alignstack inteldialect "mov $0, $1", "=r,*m"(ptr elementtype(i32) %p)
  switch i32 %f, label %B [ i32 1, label %A
     i32 -2, label %B ], !prof !5
B:
  %ph = phi nnan float [ 5.5, %0 ], [ 5.5, %0 ], [ %ph2, %A ], [ 1.0, %dead ]
  switch i8 26, label %C []
A:
  %ph2 = phi float [ 6.5, %0 ], [ 7.5, %A ]
  br i1 false, label %A, label %B, !prof !6
dead:
  br label %B
C:
  unreachable
}
!0 = !{i32 1}
!1 = !{}
!2 = !{!"a", !"b"}
!3 = !{i64 8}
!4 = !{!2, !{!"c", !"d"}}
!5 = !{!"branch_weights", i32 1, i32 2, i32 3}
!6 = !{!"branch_weights", !"expected", i32 2000, i32 4294967295}

; =====
source_filename = "chunk"

declare fastcc noundef zeroext range(i8 -1, 5) i8 @a(ptr byval({i32}) align 8, ptr captures(address) dereferenceable_or_null(4) writable, i32 inreg signext "foo"="bar", float nofpclass(nan), ptr alignstack(8) nest) #0
declare cc10 void @b() #1
declare cc 11 void @b2() memory(read, argmem: readwrite)
declare ptx_kernel void @c() #2
declare aarch64_vector_pcs ptr @d(i64 allocalign, ptr allocptr) allocsize(0) allockind("alloc,zeroed") alignstack(16) uwtable(sync) vscale_range(1,16) "alloc-family"="m"
declare x86_64_sysvcc void @e() memory(argmem: read) convergent nounwind willreturn section "x" align 16 gc "shadow-stack"
define spir_kernel void @k() vscale_range(2) uwtable inlinehint !vec_type_hint !0 !work_group_size_hint !1 !reqd_work_group_size !1 !intel_reqd_sub_group_size !2 !prof !3 !foo !1 {
  call x86_64_sysvcc void @e()
  notail call x86_64_sysvcc void @e() memory(write) noinline nounwind cold convergent
  %r = call fastcc noundef i8 @a(ptr byval({i32}) null, ptr null, i32 1, float 1.0, ptr null) alwaysinline willreturn, !prof !4
  %s = call fast float null(float 1.0) inlinehint
  %t = call nnan float @llvm.sqrt.f32(float noundef 2.0)
  %u = call nsz noundef float @llvm.canonicalize.f32(float 1.0)
  ret void
}
declare float @llvm.canonicalize.f32(float)
attributes #0 = { "target-cpu"="x" "tune-cpu"="y" "target-features"="+a,-b" "frame-pointer"="non-leaf" "no-infs-fp-math"="true" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="true" "denormal-fp-math"="ieee" "denormal-fp-math-f32"="preserve-sign" "fp-contract"="fast" "reciprocal-estimates"="all" "prefer-vector-width"="256" "instrument-function-entry"="a" "instrument-function-exit"="b" "unsafe-fp-math"="true" "empty"="" }
attributes #1 = { "aarch64_pstate_sm_enabled" "aarch64_new_za" noinline optnone "target-features"="" }
attributes #2 = { "aarch64_pstate_sm_body" "aarch64_inout_za" alwaysinline }
!0 = !{<4 x i32> undef, i32 1}
!1 = !{i32 1, i32 2, i32 3}
!2 = !{i32 8}
!3 = !{!"function_entry_count", i64 42}
!4 = !{!"branch_weights", i32 7}

; =====
source_filename = "chunk"

define void @i(ptr %p, <4 x ptr> %ps, <4 x i1> %m, <4 x float> %v, <vscale x 4 x float> %s, double %d) strictfp {
  %a = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 4 %p, <4 x i1> %m, <4 x float> poison), !nontemporal !9
  call void @llvm.masked.store.v4f32.p0(<4 x float> %v, ptr %p, <4 x i1> %m)
  %b = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 8 %ps, <4 x i1> %m, <4 x float> %v)
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %v, <4 x ptr> align 2 %ps, <4 x i1> %m)
  %c = call <4 x float> @llvm.masked.expandload.v4f32(ptr align 4 %p, <4 x i1> %m, <4 x float> %v)
  call void @llvm.masked.compressstore.v4f32(<4 x float> %v, ptr align 4 %p, <4 x i1> %m)
  %e = call <vscale x 4 x float> @llvm.vector.insert.nxv4f32.v4f32(<vscale x 4 x float> undef, <4 x float> zeroinitializer, i64 4)
  %f = call <4 x float> @llvm.vector.extract.v4f32.nxv4f32(<vscale x 4 x float> %s, i64 8)
  %g = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %d, metadata !"round.upward", metadata !"fpexcept.strict")
  %g2 = call double @llvm.experimental.constrained.fpext.f64.f32(float %g, metadata !"fpexcept.ignore")
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16), "nonnull"(ptr %p)]
  %h = call i32 @llvm.expect.with.probability.i32(i32 31, i32 32, double 0.5)
  %i = call i32 @llvm.abs.i32(i32 33, i1 true)
  %j = call i1 @llvm.is.fpclass.f64(double %d, i32 3)
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr null, i64 34, i1 false), !tbaa !0, !alias.scope !3, !noalias !6
  call void @llvm.memset.inline.p0.i32(ptr %p, i8 35, i32 36, i1 false), !llvm.access.group !7
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr align 4 %p, ptr align 4 %p, i32 8, i32 4)
  call void @llvm.experimental.noalias.scope.decl(metadata !3)
  %k = call ptr @llvm.invariant.start.p0(i64 37, ptr %p)
  call void @llvm.invariant.end.p0(ptr %k, i64 37, ptr %p)
  %l = call reassoc float @llvm.vector.reduce.fadd.v4f32(float 38.0, <4 x float> %v)
  %n = call <4 x float> @llvm.vp.fadd.v4f32(<4 x float> %v, <4 x float> %v, <4 x i1> %m, i32 39)
  %o = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %v, i32 4, i32 1)
  %q = call <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float> %v, <4 x float> %v, i32 2, i32 2, i32 2)
  call void @llvm.ubsantrap(i8 40)
  call void @llvm.va_copy.p0(ptr %p, ptr null)
  %r = call i32 @llvm.eh.typeid.for.p0(ptr null)
  %t = call {float, i32} @llvm.frexp.f32.i32(float 41.0)
  %u = call float @llvm.ldexp.f32.i32(float 42.0, i32 43)
  %w = call i64 @llvm.vscale.i64()
  %x = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %y = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.donothing()
  br label %L, !llvm.loop !10
L:
  br label %L, !llvm.loop !11
}
!0 = !{!1, !1, i64 0, i64 1}
!1 = !{!"int", !2}
!2 = !{!"root"}
!3 = !{!4}
!4 = distinct !{!4, !5, !"scope"}
!5 = distinct !{!5}
!6 = !{!{!"id", !5}}
!7 = distinct !{}
!9 = !{i32 1}
!10 = distinct !{!10, !{!"llvm.loop.disable_nonforced"}, !{!"llvm.loop.vectorize.enable", i1 true}, !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.vectorize.scalable.enable", i1 false}, !{!"llvm.loop.vectorize.followup_all", !11}, !{!"llvm.loop.interleave.count", i32 2}, !{!"llvm.loop.unroll.enable"}, !{!"llvm.loop.unroll.full"}, !{!"llvm.loop.unroll.runtime.disable", i1 true}, !{!"llvm.loop.unroll_and_jam.disable"}, !{!"llvm.licm.disable"}, !{!"llvm.loop.licm_versioning.disable"}, !{!"llvm.loop.distribute.enable", i1 false}, !{!"llvm.loop.pipeline.disable", i1 true}, !{!"llvm.loop.pipeline.initiationinterval", i32 3}, !{!"llvm.loop.peeled.count", i32 1}, !{!"llvm.loop.unswitch.partial.disable"}, !{!"llvm.loop.parallel_accesses", !7}}
!11 = distinct !{!11, !{!"llvm.loop.isvectorized", i32 1}, !{!"llvm.loop.unroll.disable"}}

; =====
source_filename = "chunk"

declare void @f()
!llvm.linker.options = !{!0, !1}
!llvm.dependent-libraries = !{!0}
!llvm.ident = !{!0}
!llvm.commandline = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!0 = !{!"a"}
!1 = !{!"b", !"c"}
!2 = !{i32 1, !"x", i64 -1}
!3 = !{i32 4, !"y", !"text"}
!4 = !{i32 5, !"CG Profile", !{!{ptr @f, ptr @f, i64 3}, !{ptr @f, null, i64 4}}}
!5 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 1}, !{!"MaxCount", i64 2}, !{!"MaxInternalCount", i64 3}, !{!"MaxFunctionCount", i64 4}, !{!"NumCounts", i64 5}, !{!"NumFunctions", i64 6}, !{!"IsPartialProfile", i64 0}, !{!"PartialProfileRatio", double 0.5}, !{!"DetailedSummary", !{!{i32 10000, i64 7, i32 8}}}}}
!6 = !{i32 1, !"z", !1}
!7 = !{i32 1, !"w", i8 -1}
!8 = !{i32 2, !"SDK Version", [2 x i32] [i32 14, i32 0]}

; =====
source_filename = "chunk"

@g = global i32 0, !dbg !20
define void @f(ptr %p) !dbg !3 {
    #dbg_declare(ptr %p, !6, !DIExpression(DW_OP_deref, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_consts, 18446744073709551615, DW_OP_plus), !7)
  ret void, !dbg !8
}
declare !dbg !30 void @d()
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !2, producer: "p", emissionKind: LineTablesOnly, nameTableKind: GNU, splitDebugFilename: "x.dwo", globals: !{!20})
!2 = !DIFile(filename: "a.f", directory: "")
!3 = distinct !DISubprogram(name: "f", linkageName: "_f", scope: !10, file: !2, line: 4, scopeLine: 5, type: !DISubroutineType(cc: DW_CC_program, types: !{null, !11, !12, !13, !14, !15, !16, !17, !18, !19}), spFlags: DISPFlagDefinition | DISPFlagPure | DISPFlagMainSubprogram, unit: !1, retainedNodes: !{!6, !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !10, file: !2, line: 2, name: "n", elements: !{!DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !3, entity: !21)})}, annotations: !{!{!"k", !"v"}})
!6 = !DILocalVariable(scope: !3, name: "x", arg: 1, align: 64, flags: DIFlagArtificial | DIFlagObjectPointer, type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !DIBasicType(tag: DW_TAG_unspecified_type), dwarfAddressSpace: 0))
!7 = !DILocation(line: 1, column: 2, scope: !3)
!8 = !DILocation(line: 0, scope: !DILexicalBlockFile(scope: !9, file: !DIFile(filename: "b.h", directory: "/"), discriminator: 3), inlinedAt: !7)
!9 = distinct !DILexicalBlock(scope: !3, line: 7)
!10 = !DIModule(scope: !DINamespace(scope: null, exportSymbols: true), name: "m", configMacros: "c", includePath: "i", apinotes: "a", file: !2, line: 1, isDecl: true)
!11 = !DIStringType(name: "s", stringLength: !6, stringLocationExpression: !DIExpression(DW_OP_push_object_address), size: 8, encoding: DW_ATE_ASCII)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, dataLocation: !DIExpression(DW_OP_deref), allocated: !6, rank: !DIExpression(DW_OP_constu, 1), elements: !{!DISubrange(lowerBound: -1, upperBound: !6, stride: !DIExpression(DW_OP_constu, 2)), !DIGenericSubrange(count: !DIExpression(DW_OP_constu, 3), lowerBound: !6, stride: !21)})
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, elements: !{!DISubrange(lowerBound: 1)})
!14 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: null, extraData: !15)
!15 = !DICompositeType(tag: DW_TAG_class_type, name: "c", flags: DIFlagPublic | DIFlagFwdDecl | DIFlagSingleInheritance, identifier: "id")
!16 = !DICompositeType(tag: DW_TAG_class_type, name: "v", flags: DIFlagProtected | DIFlagVirtualInheritance)
!17 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", elements: !{!DIEnumerator(name: "A", value: 1)})
!18 = !DIDerivedType(tag: DW_TAG_member, name: "b", baseType: !11, size: 3, offset: 1, flags: DIFlagBitField, extraData: i64 0)
!19 = !DICompositeType(tag: DW_TAG_class_type, name: "m", flags: DIFlagMultipleInheritance | DIFlagNonTrivial)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_plus_uconst, 4))
!21 = distinct !DIGlobalVariable(name: "g", scope: !DICommonBlock(scope: !3, declaration: null, name: "blk", file: !2), file: !2, type: !15, isLocal: false, isDefinition: true)
!30 = !DISubprogram(name: "d", scope: !2, spFlags: DISPFlagOptimized)

; =====
source_filename = "chunk"

declare void @g()
declare i32 @h()
declare i32 @p(...)
define void @f(i32 %a, ptr %p) personality ptr @p !dbg !3 {
    #dbg_value(i32 poison, !6, !DIExpression(DW_OP_constu, 1), !7)
    #dbg_value(i64 undef, !6, !DIExpression(DW_OP_constu, 2), !7)
    #dbg_value(!DIArgList(i32 %a, i32 7), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_constu, 3), !7)
    #dbg_value(!DIArgList(i32 poison, i32 7), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_constu, 4), !7)
    #dbg_value(!{}, !6, !DIExpression(DW_OP_constu, 5), !7)
    #dbg_declare(ptr poison, !6, !DIExpression(DW_OP_constu, 6), !7)
    #dbg_declare(!{}, !6, !DIExpression(DW_OP_constu, 7), !7)
    #dbg_value(i32 9, !6, !DIExpression(DW_OP_constu, 8), !7)
    #dbg_value(i32 %a, !6, !DIExpression(DW_OP_constu, 9), !7)
    #dbg_label(!8, !7)
  store i32 1, ptr %p, !DIAssignID !9
    #dbg_assign(i32 %a, !6, !DIExpression(DW_OP_constu, 10), !9, ptr %p, !DIExpression(), !7)
    #dbg_assign(i1 poison, !6, !DIExpression(DW_OP_constu, 11), !9, ptr %p, !DIExpression(), !7)
    #dbg_value(!DIArgList(i32 %a), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_constu, 12), !7)
    #dbg_label(!8, !7)
  %r = invoke i32 @h() to label %b unwind label %c
b:
    #dbg_value(i32 %r, !6, !DIExpression(DW_OP_constu, 13), !7)
    #dbg_label(!8, !7)
  ret void
c:
  %l = landingpad i32 cleanup
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", scope: !2, file: !2, line: 4, spFlags: DISPFlagDefinition, unit: !1)
!6 = !DILocalVariable(scope: !3, name: "x")
!7 = !DILocation(line: 1, column: 2, scope: !3)
!8 = !DILabel(scope: !3, name: "l", file: !2, line: 3)
!9 = distinct !DIAssignID()
