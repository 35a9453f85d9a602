// RUN: pyopt %s --convert-to-llvm | FileCheck %s

func.func private @use(memref<256xf32>)

// A thousand buffers of 1 KiB may pile up, but not a thousand times as many.
// CHECK-LABEL: @nested
// CHECK:       llvm.alloca
// CHECK:       llvm.br
// CHECK-NOT:   llvm.alloca
func.func @nested() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  %has_row = arith.cmpi slt, %i, %n : index
  %next_i = arith.addi %i, %c1 : index
  cf.cond_br %has_row, ^inner(%c0 : index), ^exit
^inner(%j: index):
  %has_column = arith.cmpi slt, %j, %n : index
  cf.cond_br %has_column, ^body, ^outer(%next_i : index)
^body:
  %m = memref.alloca() : memref<256xf32>
  call @use(%m) : (memref<256xf32>) -> ()
  %next_j = arith.addi %j, %c1 : index
  cf.br ^inner(%next_j : index)
^exit:
  return
}

// CHECK-LABEL: @short
// CHECK-NOT:   llvm.alloca
// CHECK:       llvm.cond_br
// CHECK:       llvm.alloca
func.func @short() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^exit
^body:
  %m = memref.alloca() : memref<256xf32>
  call @use(%m) : (memref<256xf32>) -> ()
  %next = arith.addi %i, %c1 : index
  cf.br ^loop(%next : index)
^exit:
  return
}
