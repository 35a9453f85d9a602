// What MLIR 23 added to the llvm dialect.
// RUN: pyopt %s --mlir-print-debuginfo | pyopt --mlir-print-debuginfo --emit-bytecode \
// RUN:   | pytranslate --mlir-to-llvmir | FileCheck %s

// CHECK: @local = thread_local(localexec) global i32 0
llvm.mlir.global thread_local(localexec) @local(0 : i32) : i32

// CHECK-LABEL: @constrained
// CHECK: call float @llvm.experimental.constrained.ceil.f32(float %0, metadata !"fpexcept.strict")
// CHECK: @llvm.experimental.constrained.fadd.f32(float %0, float %0, metadata !"round.upward", metadata !"fpexcept.strict")
// CHECK: call i1 @llvm.experimental.constrained.fcmps.f32(float %0, float %0, metadata !"oeq", metadata
// CHECK: @llvm.experimental.constrained.lround.i64.f32(float %0, metadata !"fpexcept.maytrap")
// CHECK: @llvm.experimental.constrained.ldexp.f32.i32(float %0, i32 %1, metadata !"round.tonearest"
llvm.func @constrained(%a: f32, %i: i32) {
  llvm.intr.experimental.constrained.acos %a tonearest strict : f32
  llvm.intr.experimental.constrained.asin %a tonearest strict : f32
  llvm.intr.experimental.constrained.atan %a tonearest strict : f32
  llvm.intr.experimental.constrained.cos %a tonearest strict : f32
  llvm.intr.experimental.constrained.cosh %a tonearest strict : f32
  llvm.intr.experimental.constrained.exp %a tonearest strict : f32
  llvm.intr.experimental.constrained.exp2 %a tonearest strict : f32
  llvm.intr.experimental.constrained.log %a tonearest strict : f32
  llvm.intr.experimental.constrained.log10 %a tonearest strict : f32
  llvm.intr.experimental.constrained.log2 %a tonearest strict : f32
  llvm.intr.experimental.constrained.nearbyint %a tonearest strict : f32
  llvm.intr.experimental.constrained.rint %a tonearest strict : f32
  llvm.intr.experimental.constrained.sin %a tonearest strict : f32
  llvm.intr.experimental.constrained.sinh %a tonearest strict : f32
  llvm.intr.experimental.constrained.sqrt %a tonearest strict : f32
  llvm.intr.experimental.constrained.tan %a tonearest strict : f32
  llvm.intr.experimental.constrained.tanh %a tonearest strict : f32
  llvm.intr.experimental.constrained.ceil %a strict : f32
  llvm.intr.experimental.constrained.floor %a strict : f32
  llvm.intr.experimental.constrained.round %a strict : f32
  llvm.intr.experimental.constrained.roundeven %a strict : f32
  llvm.intr.experimental.constrained.trunc %a strict : f32
  llvm.intr.experimental.constrained.atan2 %a, %a upward strict : f32
  llvm.intr.experimental.constrained.fadd %a, %a upward strict : f32
  llvm.intr.experimental.constrained.fdiv %a, %a upward strict : f32
  llvm.intr.experimental.constrained.fmul %a, %a upward strict : f32
  llvm.intr.experimental.constrained.frem %a, %a upward strict : f32
  llvm.intr.experimental.constrained.fsub %a, %a upward strict : f32
  llvm.intr.experimental.constrained.pow %a, %a upward strict : f32
  llvm.intr.experimental.constrained.maximum %a, %a strict : f32
  llvm.intr.experimental.constrained.maxnum %a, %a strict : f32
  llvm.intr.experimental.constrained.minimum %a, %a strict : f32
  llvm.intr.experimental.constrained.minnum %a, %a strict : f32
  llvm.intr.experimental.constrained.fma %a, %a, %a dynamic strict : f32
  llvm.intr.experimental.constrained.fmuladd %a, %a, %a dynamic strict : f32
  llvm.intr.experimental.constrained.fcmp oeq %a, %a strict : f32
  llvm.intr.experimental.constrained.fcmps oeq %a, %a strict : f32
  llvm.intr.experimental.constrained.llrint %a downward ignore : f32 to i64
  llvm.intr.experimental.constrained.lrint %a downward ignore : f32 to i64
  llvm.intr.experimental.constrained.fptosi %a maytrap : f32 to i64
  llvm.intr.experimental.constrained.fptoui %a maytrap : f32 to i64
  llvm.intr.experimental.constrained.llround %a maytrap : f32 to i64
  llvm.intr.experimental.constrained.lround %a maytrap : f32 to i64
  llvm.intr.experimental.constrained.ldexp %a, %i tonearest strict : (f32, i32) -> f32
  llvm.intr.experimental.constrained.powi %a, %i tonearest strict : (f32, i32) -> f32
  llvm.return
}

// CHECK-LABEL: @coroutines
// CHECK-NEXT: call i1 @llvm.coro.alloc(token none)
// CHECK-NEXT: call i1 @llvm.coro.await.suspend.bool(ptr %0, ptr %0, ptr %0)
// CHECK-NOT: dead
// CHECK: call void @llvm.coro.destroy(ptr %0)
llvm.func @coroutines(%p: !llvm.ptr) {
  %id = llvm.mlir.none : !llvm.token
  llvm.intr.coro.alloc %id : (!llvm.token) -> i1
  llvm.intr.coro.await.suspend.bool %p, %p, %p : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i1
  llvm.intr.coro.await.suspend.void %p, %p, %p : !llvm.ptr, !llvm.ptr, !llvm.ptr
  llvm.intr.coro.await.suspend.handle %p, %p, %p : !llvm.ptr, !llvm.ptr, !llvm.ptr
  llvm.intr.coro.dead %p : !llvm.ptr
  llvm.intr.coro.destroy %p : !llvm.ptr
  llvm.intr.coro.done %p : (!llvm.ptr) -> i1
  llvm.intr.coro.frame : !llvm.ptr
  llvm.intr.coro.noop : !llvm.ptr
  llvm.intr.coro.is_in_ramp : i1
  llvm.return
}

// CHECK-LABEL: @hints
// CHECK-NEXT: call float @llvm.arithmetic.fence.f32(float %0)
// CHECK-NEXT: fpext nnan float %2 to double
// CHECK-NEXT: call void (...) @llvm.fake.use(float %0, double %3)
// CHECK-NEXT: call i64 @llvm.read_register.i64(metadata ![[SP:[0-9]+]])
// CHECK: "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="positive-zero,dynamic"
llvm.func @hints(%a: f32) attributes {
  denormal_fpenv = #llvm.denormal_fpenv<default_output_mode = preservesign,
    default_input_mode = ieee, float_output_mode = positivezero, float_input_mode = dynamic>,
  function_entry_count = #llvm.function_entry_count<entry_count = 7, count_type = synthetic>
} {
  %0 = llvm.intr.arithmetic.fence(%a) : (f32) -> f32
  %1 = llvm.fpext %0 fastmath<nnan> : f32 to f64
  llvm.intr.fake.use %a, %1 : f32, f64
  %sp = llvm.mlir.metadata_as_value #llvm.md_node<#llvm.md_string<"sp">>
  llvm.call_intrinsic "llvm.read_register.i64"(%sp) : (!llvm.metadata) -> i64
  llvm.return
}

// CHECK: !my\20list = !{![[ITEM:[0-9]+]]}
// CHECK-DAG: ![[ITEM]] = !{!"x", i32 1, ptr @hints}
// CHECK-DAG: ![[SP]] = !{!"sp"}
// CHECK-DAG: !{!"synthetic_function_entry_count", i64 7}
llvm.named_metadata "my list" [
  #llvm.md_node<#llvm.md_string<"x">, #llvm.md_const<1 : i32>, #llvm.md_global_value<@hints>>
]

// CHECK-DAG: ![[UNIT:[0-9]+]] = distinct !DICompileUnit({{.*}}isOptimized: false, {{.*}}imports: !{{[0-9]+}}, debugInfoForProfiling: true)
// CHECK-DAG: !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: ![[UNIT]]
// CHECK-DAG: name: "m", {{.*}}line: 3, {{.*}}flags: DIFlagBitField, extraData: i64 8)
// CHECK-DAG: name: "s", {{.*}}identifier: "_Z1s")
#file = #llvm.di_file<"a.c" in "">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
#member = #llvm.di_derived_type<tag = DW_TAG_member, name = "m", file = #file, line = 3,
  baseType = #int, flags = BitField, extraData = 8 : i64>
#struct = #llvm.di_composite_type<tag = DW_TAG_structure_type, name = "s", identifier = "_Z1s",
  elements = #member>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_declaration, entity = #struct,
  scope = #llvm.di_compile_unit<recId = distinct[0]<>, isRecSelf = true>>
#unit = #llvm.di_compile_unit<recId = distinct[0]<>, id = distinct[1]<>, sourceLanguage = DW_LANG_C,
  file = #file, emissionKind = Full, isDebugInfoForProfiling = true, importedEntities = #import>
#function = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file,
  name = "described", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>
llvm.func @described() {
  llvm.return
} loc(fused<#function>["a.c":1:1])
