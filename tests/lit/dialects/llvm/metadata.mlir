// Debug information, and alias and loop metadata, with their aliases.
// The file is written as it is printed, so both forms must give it back.
// RUN: sed '1,/^$/d' %s | grep . > %t
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect --mlir-print-op-generic | pyopt --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -

#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_composite_type1 = #llvm.di_composite_type<flags = Public>
#di_composite_type2 = #llvm.di_composite_type<flags = "Private|FwdDecl|SingleInheritance|MultipleInheritance|VirtualInheritance">
#di_composite_type3 = #llvm.di_composite_type<flags = Protected>
#di_composite_type4 = #llvm.di_composite_type<name = "z">
#di_file = #llvm.di_file<"a.c" in "/d">
#di_module = #llvm.di_module<name = "m", line = 2, isDecl = true>
#di_null_type = #llvm.di_null_type
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLengthExp = <[DW_OP_push_object_address, DW_OP_plus_uconst(8)]>>
#di_subprogram = #llvm.di_subprogram<subprogramFlags = Definition, annotations = #llvm.di_annotation<name = "a", value = "b">>
#di_common_block = #llvm.di_common_block<scope = #di_subprogram, name = "b">
#di_compile_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C, file = #di_file, producer = "p", isOptimized = true, emissionKind = Full, nameTableKind = None, splitDebugFilename = "x">
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "", baseType = #di_basic_type, sizeInBits = 64, alignInBits = 32, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #di_basic_type>
#di_namespace = #llvm.di_namespace<name = "n", scope = #di_module, exportSymbols = false>
#di_composite_type5 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_array_type, name = "c", file = #di_file, scope = #di_file, baseType = #di_composite_type, flags = "Public|TypePassByValue|NonTrivial", rank = <[DW_OP_lit0]>, elements = #llvm.di_subrange<count = 4 : i64, lowerBound = 0 : i32>, #di_derived_type, #di_string_type, #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<>, stride = 1 : i64>>
#di_global_variable = #llvm.di_global_variable<scope = #di_common_block, file = #di_file, line = 0, type = #di_basic_type, isDefined = true>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_namespace>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_null_type, #di_composite_type5, #di_composite_type1, #di_composite_type2, #di_composite_type3, #di_composite_type4>
#di_subprogram1 = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #di_compile_unit, scope = #di_namespace, name = "f", file = #di_file, line = 1, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, retainedNodes = #di_imported_entity, #di_imported_entity>
#di_label = #llvm.di_label<scope = #di_subprogram1, name = "l">
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram1, line = 3>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_lexical_block, discriminator = 0>
#di_local_variable = #llvm.di_local_variable<scope = #di_lexical_block_file, name = "x", arg = 1, type = #di_basic_type, flags = Artificial>
module {
  llvm.mlir.global external @g() {addr_space = 0 : i32, dbg_exprs = [#di_global_variable_expression]} : i32
  llvm.func @f(%arg0: i32, %arg1: !llvm.ptr) {
    llvm.intr.dbg.value #di_local_variable = %arg0 : i32
    llvm.intr.dbg.value #di_local_variable = %arg0 : i32
    llvm.intr.dbg.declare #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(4, DW_ATE_signed), DW_OP_LLVM_fragment(1, 2)]> = %arg1 : !llvm.ptr
    llvm.intr.dbg.label #di_label
    llvm.return
  }
}

// -----
#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "d">
#loc = loc("a":1:1)
#loop_annotation = #llvm.loop_annotation<disableNonforced = true>
#loop_peeled = #llvm.loop_peeled<>
#loop_pipeline = #llvm.loop_pipeline<initiationinterval = 1 : i32>
#loop_unroll = #llvm.loop_unroll<count = 2 : i64>
#tbaa_root = #llvm.tbaa_root<id = "r">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#loc1 = loc(fused<"m">[#loc])
#loop_vectorize = #llvm.loop_vectorize<disable = false, width = 4 : i32, followupAll = #loop_annotation>
#loop_annotation1 = #llvm.loop_annotation<vectorize = #loop_vectorize, unroll = #loop_unroll, pipeline = #loop_pipeline, peeled = #loop_peeled, mustProgress = true, startLoc = #loc1, parallelAccesses = #access_group, #access_group>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "t", members = {<#tbaa_root, 0>, <#tbaa_root, 4>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0, constant = true>
module {
  llvm.func @f(%arg0: !llvm.ptr) {
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    %0 = llvm.load %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = [#tbaa_tag]} : !llvm.ptr -> i32
    llvm.br ^bb1 {loop_annotation = #loop_annotation1}
  ^bb1:  // pred: ^bb0
    llvm.return
  }
}
