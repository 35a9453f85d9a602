func.func @main() -> i32 {
  %a = arith.constant 10 : i32
  %0 = my.add %a, %a : i32
  %1 = my.add %a, %a : i32
  %2 = my.add %0, %1 : i32
  return %2 : i32
}
