// RUN: pyopt %s --int-range-optimizations | FileCheck %s

// CHECK: %[[UNKNOWN:.*]] = arith.cmpi
// CHECK: return %true, %[[UNKNOWN]]
func.func @registers() -> (i1, i1) {
  %c64 = arith.constant 64 : i32
  %x = nvvm.read.ptx.sreg.tid.x range <i32, 0, 32> : i32
  %y = nvvm.read.ptx.sreg.tid.y : i32
  %a = arith.cmpi slt, %x, %c64 : i32
  %b = arith.cmpi slt, %y, %c64 : i32
  return %a, %b : i1, i1
}
