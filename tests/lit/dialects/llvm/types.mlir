// Types, with named structs that are recursive, and that start afresh in each part.
// The file is written as it is printed, so both forms must give it back.
// RUN: sed '1,/^$/d' %s | grep . > %t
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect --mlir-print-op-generic | pyopt --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -

module {
  %0 = "t.type"() : () -> !llvm.void
  %1 = "t.type"() : () -> !llvm.token
  %2 = "t.type"() : () -> !llvm.label
  %3 = "t.type"() : () -> !llvm.metadata
  %4 = "t.type"() : () -> !llvm.ppc_fp128
  %5 = "t.type"() : () -> !llvm.x86_amx
  %6 = "t.type"() : () -> !llvm.ptr
  %7 = "t.type"() : () -> !llvm.ptr<3>
  %8 = "t.type"() : () -> vector<4x!llvm.ptr>
  %9 = "t.type"() : () -> !llvm.array<2 x array<3 x ptr<1>>>
  %10 = "t.type"() : () -> !llvm.array<2 x !llvm.ppc_fp128>
  %11 = "t.type"() : () -> !llvm.array<1 x index>
  %12 = "t.type"() : () -> !llvm.struct<(!llvm.struct<(index)>, vector<[4]xf32>)>
  %13 = "t.type"() : () -> !llvm.func<void ()>
  %14 = "t.type"() : () -> !llvm.func<ptr (...)>
  %15 = "t.type"() : () -> !llvm.func<i32 (token, metadata, ...)>
  %16 = "t.type"() : () -> !llvm.struct<()>
  %17 = "t.type"() : () -> !llvm.struct<packed (i8, ptr)>
  %18 = "t.type"() : () -> !llvm.target<"a">
  %19 = "t.type"() : () -> !llvm.target<"spirv.Image", i32, !llvm.ptr, 1, 2>
  %20 = "t.type"() : () -> !llvm.target<"b", 4>
  %21 = "t.type"() : () -> !llvm.array<2 x target<"c", f32>>
  %22 = "t.type"() : () -> !llvm.array<0 x vector<2x!llvm.ptr>>
}

// -----
module {
  %0 = "t.type"() : () -> !llvm.struct<"a", opaque>
  %1 = "t.type"() : () -> !llvm.struct<"b c\0A", (i32)>
  %2 = "t.type"() : () -> !llvm.struct<"r", (struct<"r">, i32)>
  %3 = "t.type"() : () -> !llvm.struct<"p", packed (struct<"q", (struct<"p">)>)>
  %4 = "t.type"() : () -> !llvm.struct<"q", (struct<"p", packed (struct<"q">)>)>
  %5 = "t.type"() : () -> !llvm.struct<"", ()>
  %6 = "t.type"() : () -> !llvm.array<2 x struct<"r", (struct<"r">, i32)>>
}

// -----
module {
  %0 = "t.again"() : () -> !llvm.struct<"r", (f32)>
}
