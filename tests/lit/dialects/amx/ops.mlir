// RUN: pyopt %s --mlir-print-op-generic | pyopt --cse | FileCheck %s
// RUN: pyopt %s --convert-vector-to-llvm=enable-amx | FileCheck %s --check-prefix=LLVM
// RUN: pyopt %s --convert-to-llvm | FileCheck %s --check-prefix=LLVM
// RUN: pyopt %s --convert-amx-to-llvm --lower-to-llvm | pytranslate --mlir-to-asm --mtriple=x86_64 \
// RUN:   --mattr=+amx-int8,+amx-bf16,+amx-fp16,+avx512f | FileCheck %s --check-prefix=ASM

// CHECK: amx.tile_muli %0 zext, %0, %1 : !amx.tile<16x64xi8>, !amx.tile<16x64xi8>, !amx.tile<16x16xi32>
// CHECK: amx.tile_store %arg4[%arg5, %arg5], %3, %arg6 : memref<16x16xi32>, !amx.tile<16x16xi32>
// CHECK: amx.tile_load %arg2[%arg5], %arg6 : memref<?xf16> into !amx.tile<16x32xf16>
// CHECK: amx.tile_zero : !amx.tile<16x16xf32>
// CHECK: amx.tile_mulf %4, %4, %6

// LLVM: "llvm.x86.tileloadd64.internal"{{.*}} : (i16, i16, !llvm.ptr, i64) -> !llvm.x86_amx
// LLVM: "llvm.x86.tilezero.internal"
// LLVM: "llvm.x86.tdpbusd.internal"{{.*}} {isZextLhs}
// LLVM: "llvm.x86.tdpbsud.internal"
// LLVM: "llvm.x86.tilestored64.internal"
// LLVM: "llvm.x86.tdpbf16ps.internal"
// LLVM: "llvm.x86.tdpfp16ps.internal"

// ASM: tdpbusd
// ASM: tdpfp16ps
func.func @tiles(%a: memref<?x?xi8>, %f: memref<4x16x32xbf16>, %h: memref<?xf16>, %c: memref<16x16xf32, strided<[?, 1], offset: ?>>, %d: memref<16x16xi32>, %i: index, %s: index) {
  %x = amx.tile_load %a[%i, %i] : memref<?x?xi8> into !amx.tile<16x64xi8>
  %z = amx.tile_zero : !amx.tile<16x16xi32>
  %r = amx.tile_muli %x zext, %x, %z : !amx.tile<16x64xi8>, !amx.tile<16x64xi8>, !amx.tile<16x16xi32>
  %q = amx.tile_muli %x, %x zext, %r : !amx.tile<16x64xi8>, !amx.tile<16x64xi8>, !amx.tile<16x16xi32>
  amx.tile_store %d[%i, %i], %q, %s : memref<16x16xi32>, !amx.tile<16x16xi32>
  %y = amx.tile_load %f[%i, %i, %i] : memref<4x16x32xbf16> into !amx.tile<16x32xbf16>
  %w = amx.tile_load %h[%i], %s : memref<?xf16> into !amx.tile<16x32xf16>
  %e = amx.tile_zero : !amx.tile<16x16xf32>
  %m = amx.tile_mulf %y, %y, %e : !amx.tile<16x32xbf16>, !amx.tile<16x32xbf16>, !amx.tile<16x16xf32>
  %n = amx.tile_mulf %w, %w, %m : !amx.tile<16x32xf16>, !amx.tile<16x32xf16>, !amx.tile<16x16xf32>
  amx.tile_store %c[%i, %i], %n : memref<16x16xf32, strided<[?, 1], offset: ?>>, !amx.tile<16x16xf32>
  return
}
