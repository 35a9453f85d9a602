// RUN: pyopt %s --convert-memref-to-emitc=lower-to-cpp --convert-scf-to-emitc --convert-arith-to-emitc \
// RUN:   --convert-func-to-emitc | FileCheck %s

// CHECK:      emitc.include <"cstdlib">
// CHECK:      emitc.func @f
// CHECK:        call_opaque "malloc"
// CHECK:        for %arg2 = {{.*}} : !emitc.ptrdiff_t {
// CHECK:        cmp lt, %arg1, %arg0 : (i1, i1) -> i1
func.func @f(%p: i1, %q: i1) -> i1 {
  %buffer = memref.alloc() : memref<4xf32>
  %low = arith.constant -2 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %low to %c1 step %c1 {
  }
  %less = arith.cmpi slt, %p, %q : i1
  return %less : i1
}
