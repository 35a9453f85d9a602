// RUN: pyopt %s --convert-linalg-to-std --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --convert-linalg-to-std | FileCheck %s --check-prefix=ONCE

// ONCE: func.func private @linalg_fill_i8_viewsx3xi8as2(i8, memref<?x3xi8, strided<[?, ?], offset: ?>, 2>) attributes {llvm.emit_c_interface}
// ONCE-NEXT: func.func @fills
// CHECK-LABEL: @fills(
// CHECK-NEXT: %cast = memref.cast %arg1 : memref<?x3xi8, 2> to memref<?x3xi8, strided<[?, ?], offset: ?>, 2>
// CHECK-NEXT: call @linalg_fill_i8_viewsx3xi8as2(%arg0, %cast) : (i8, memref<?x3xi8, strided<[?, ?], offset: ?>, 2>) -> ()
// CHECK-NEXT: %cast_0 = memref.cast %arg1 : memref<?x3xi8, 2> to memref<?x3xi8, strided<[?, ?], offset: ?>, 2>
// CHECK-NEXT: call @linalg_fill_i8_viewsx3xi8as2(%arg0, %cast_0) : (i8, memref<?x3xi8, strided<[?, ?], offset: ?>, 2>) -> ()
// CHECK-NEXT: return
func.func @fills(%x: i8, %m: memref<?x3xi8, 2>) {
  linalg.fill ins(%x : i8) outs(%m : memref<?x3xi8, 2>)
  linalg.fill ins(%x : i8) outs(%m : memref<?x3xi8, 2>)
  return
}
