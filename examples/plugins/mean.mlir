func.func @mean(%a: i32, %b: i32) -> i32 {
  %0 = stats.mean %a, %b : i32
  return %0 : i32
}

func.func @main() -> i32 {
  %a = arith.constant 2147483647 : i32
  %b = arith.constant 2147483641 : i32
  %0 = call @mean(%a, %b) : (i32, i32) -> i32
  return %0 : i32
}
