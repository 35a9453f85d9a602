// RUN: pyrun %s --entry-point-result=i32 | FileCheck %s
// RUN: pyopt %s --convert-scf-to-cf --convert-to-llvm | pyrun --entry-point-result=i32 | FileCheck %s

// Its return becomes unreachable only once the region is lowered.
func.func @spin(%x: i32) -> i32 {
  scf.execute_region {
    cf.br ^loop
  ^loop:
    cf.br ^loop
  }
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

func.func @rejoins(%x: i32) -> i32 {
  cf.br ^end(%x : i32)
^dead:
  %0 = math.absi %x : i32
  cf.br ^end(%0 : i32)
^end(%result: i32):
  return %result : i32
}

// CHECK: 1
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %0 = call @rejoins(%one) : (i32) -> i32
  return %0 : i32
^dead:
  %1 = call @spin(%one) : (i32) -> i32
  return %1 : i32
}
