// RUN: pyopt %s | pyopt --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @branches
// CHECK:      cf.assert %arg0, "must hold"
// CHECK:      cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2
// CHECK:      cf.switch %0 : i8, [
// CHECK-NEXT:   default: ^bb2,
// CHECK-NEXT:   255: ^bb1(%0 : i8),
// CHECK-NEXT:   3: ^bb3
// CHECK-NEXT: ] {tag}
// CHECK:      cf.br ^bb1(%arg1 : i8)
// CHECK:        -2: ^bb2
// CHECK:        default: ^bb4]
func.func @branches(%c: i1, %x: i8, %wide: i128) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([9, 1]), ^a(%x : i8), ^b
^a(%y: i8):
  cf.switch %y : i8, [default: ^b, -1: ^a(%y : i8), 3: ^c] {tag}
^b:
  cf.br ^a(%x : i8)
^c:
  cf.switch %wide : i128, [default: ^d, -2: ^b]
^d:
  cf.switch %x : i8, [default: ^d]
}
