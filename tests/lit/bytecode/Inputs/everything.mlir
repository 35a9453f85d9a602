// One of each thing that bytecode stores in a way of its own, apart from plain properties.

#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, sizeInBits = 64, dwarfAddressSpace = 3>
#expression = #llvm.di_expression<[DW_OP_deref, DW_OP_breg31(8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 32)]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #pointer, flags = "Public|Vector", rank = #expression, elements = #llvm.di_subrange<count = 4 : i64>>
#namespace = #llvm.di_namespace<name = "n", scope = #file, exportSymbols = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #namespace, line = 2>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #array>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, line = 3, scopeLine = 4, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #function, line = 5, column = 6>, discriminator = 7>
#global = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #int, isDefined = true>

"a.attributes"() {
  arrays = [array<i1: true, false>, array<i16: -2, 3>, array<f32: -0.0, 1.5>, array<i64>],
  debug = [#llvm.di_local_variable<scope = #block, name = "x", arg = 1, type = #int, flags = Artificial>, #llvm.di_label<scope = #function, name = "l">, #llvm.di_global_variable_expression<var = #global, expr = <>>],
  dense = [dense<[true, false, true, true, false, false, true, true, true]> : vector<9xi1>, dense<true> : tensor<20xi1>, dense<false> : tensor<2xi1>, dense<[1, -2]> : tensor<2xi4>, dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>, dense<> : tensor<0xindex>, dense<> : tensor<0xi1>],
  distinct = [distinct[2]<1>, distinct[3]<1>, distinct[2]<1>],
  floats = [1.5 : f16, -0.0 : bf16, 0x7FC00001 : f32, -1.0e300, 1.25 : f80, -3.0 : f128, 0.5 : f8E5M2, 1.5 : f4E2M1FN, 2.0 : tf32],
  integers = [true, -3 : i4, 200 : ui8, -1 : si32, -9223372036854775808, 72057594037927936 : index, -2 : i65, 5 : i200, 0 : i128, 0 : i0],
  loop = #llvm.loop_annotation<unroll = <count = 2 : i32>, mustProgress = false, startLoc = loc(fused<#function>["a.c":1:2])>,
  "odd name" = {unit, text = "\00\FF\22", typed = "x" : i8, map = affine_map<(i)[n] -> (i floordiv n)>, opaque = #a.b<"c"> : f32},
  resources = [dense_resource<weights> : tensor<2xi32>, dense_resource<absent> : tensor<i8>],
  sparse = [sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>, sparse<> : tensor<3xi8>, sparse<0, 1> : tensor<2x2xi8>],
  strings = [dense<["a", "b"]> : tensor<2x!a.string>, dense<"c"> : tensor<3x!a.string>],
  symbols = [@a, @a::@"b c"::@d],
  types = [(none, index) -> tuple<>, complex<i8>, memref<?x2xf32>, memref<2xf16, strided<[?]>, 3>, memref<*xi1>, memref<*xi1, "here">, tensor<?xbf16, "encoded">, tensor<*xf64>, vector<f32>, vector<2x[4]xi8>, !llvm.struct<"named", (ptr)>]
} : () -> () loc(callsite("name"("a.c":1:2 to :9) at fused["a.c":3:4 to 5:6, "b.c":7]))

// Values may be used before they are defined, and blocks come in any order.
"a.graph"() ({
  "a.use"(%late, %late) : (i8, i8) -> ()
  %late = "a.define"() : () -> i8 loc(unknown)
  "a.use"(%late) : (i8) -> ()
}, {
}) : () -> ()

func.func @f(%n: index loc("n"), %x: i32 loc(unknown), %memory: memref<?xi32>) -> i32 {
  cf.br ^first
^second(%y: i32):
  cf.switch %sum : i32, [default: ^end(%y : i32), 1: ^end(%x : i32), 2: ^first]
^first:
  // Text creates a loop after its body, which puts the uses of %n and %x out of order.
  %sum = scf.for %i = %n to %n step %n iter_args(%partial = %x) -> i32 {
    %view = memref.subview %memory[%n][1][1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>
    %next = arith.addi %partial, %x overflow<nsw> : i32
    scf.yield %next : i32
  }
  cf.br ^second(%sum : i32)
^end(%result: i32):
  return %result : i32
}

{-#
  dialect_resources: {builtin: {weights: "0x100000000100000002000000"}},
  external_resources: {tool: {blob: "0x0400000001", flag: true, text: "t"}}
#-}
