// Globals, functions and the attributes of modules.
// The file is written as it is printed, so both forms must give it back.
// RUN: sed '1,/^$/d' %s | grep . > %t
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect --mlir-print-op-generic | pyopt --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -

module {
  llvm.comdat @c {
    llvm.comdat_selector @any any
    llvm.comdat_selector @big largest
  }
  llvm.mlir.global linkonce_odr hidden thread_local local_unnamed_addr constant @a(1.000000e+00 : f32) comdat(@c::@any) {addr_space = 0 : i32, alignment = 8 : i64, dso_local, externally_initialized, section = ".x"} : f32
  llvm.mlir.global common @z(dense<0> : tensor<2xi32>) {addr_space = 0 : i32} : !llvm.array<2 x i32>
  llvm.mlir.global external @e() {addr_space = 3 : i32} : i64
  llvm.mlir.global private @init() {addr_space = 0 : i32} : !llvm.ptr {
    %0 = llvm.mlir.addressof @a : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias weak protected thread_local unnamed_addr @al {dso_local} : f32 {
    %0 = llvm.mlir.addressof @a : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @res() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @res : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc weak hidden unnamed_addr @if : !llvm.func<void ()>, !llvm.ptr @res {dso_local}
  llvm.mlir.ifunc external @if2 : !llvm.func<void ()>, !llvm.ptr @res
  llvm.mlir.global_ctors ctors = [@res], priorities = [1 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@res], priorities = [1 : i32], data = [@a]
  llvm.linker_options ["-a", "b"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "w", 4 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @res, count = 2>]>, #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 2, max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6, is_partial_profile = 0, partial_profile_ratio = 5.000000e-01 : f64, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 2, num_counts = 3>>>]
  llvm.func internal hidden unnamed_addr fastcc @f(%arg0: !llvm.ptr {llvm.align = 4 : i64, llvm.noalias}) -> (i32 {llvm.range = #llvm.constant_range<i32, -1, -2>, llvm.signext}) vscale_range(1, 16) comdat(@c::@big) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>, sym_visibility = "private", target_features = #llvm.target_features<["+a", "-b"]>, uwtable_kind = #llvm.uwtableKind<async>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>} {
    llvm.call @if() : () -> ()
    llvm.unreachable
  }
}

// -----
#mmra_tag = #llvm.mmra_tag<"a":"b">
#tbaa_root = #llvm.tbaa_root
module {
  "t.attr"() {a = #llvm.target_features<[]>} : () -> ()
  "t.attr"() {a = #llvm.target<triple = "x", chip = "y", features = <["+a"]>>} : () -> ()
  "t.attr"() {a = #llvm.dependent_libraries<"a", "b">} : () -> ()
  "t.attr"() {a = #llvm.address_space<3>} : () -> ()
  "t.attr"() {a = #mmra_tag} : () -> ()
  "t.attr"() {a = #llvm<comdat any>} : () -> ()
  "t.attr"() {a = #llvm.undef} : () -> ()
  "t.attr"() {a = #llvm.poison} : () -> ()
  "t.attr"() {a = #llvm.mlir.workgroup_attribution<4 : i64, f32>} : () -> ()
  "t.attr"() {a = #llvm.vscale_range<minRange = 1 : i32, maxRange = 2 : i32>} : () -> ()
  "t.attr"() {a = #llvm<dso_local_equivalent @a>} : () -> ()
  "t.attr"() {a = #llvm.di_expression<>} : () -> ()
  "t.attr"() {a = #llvm.overflow<nsw, nuw>} : () -> ()
  "t.attr"() {a = #llvm.fastmath<fast>} : () -> ()
  "t.attr"() {a = #tbaa_root} : () -> ()
  "t.attr"() {a = #llvm.constant_range<i1, -1, 0>} : () -> ()
  "t.attr"() {a = #llvm.linkage<weak>} : () -> ()
}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>, "dlti.endianness" = "little", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>, dlti.map = #dlti.map<"a" = #dlti.map<i32 = 1 : i64>>, dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"a" = 1 : i32>>, llvm.data_layout = "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128-Fn32-ni:1", llvm.target_triple = "x", t.e = #dlti.dl_entry<"a", 1 : i64>} {
}
