// REQUIRES: cc, gdb
// RUN: pyopt %s --convert-to-llvm --ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo \
// RUN:   | pytranslate --mlir-to-object -O0 -o %t.o
// RUN: %cc %t.o -o %t
// RUN: gdb -batch -nx -ex 'break twice' -ex run -ex next -ex backtrace %t | FileCheck %s

// CHECK: Breakpoint 1, twice () at {{.*}}debugger.mlir:12
// CHECK: 13 %product = arith.muli
// CHECK: main () at {{.*}}debugger.mlir:19

func.func @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  %product = arith.muli %sum, %x : i32
  return %product : i32
}

func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %result = call @twice(%three) : (i32) -> i32
  return %result : i32
}
