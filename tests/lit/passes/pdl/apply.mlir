// RUN: pyopt %s --test-pdl-bytecode-pass --allow-unregistered-dialect | FileCheck %s

// CHECK-NOT: @patterns
module @patterns {
  // Types come from inference and from the replaced op; the greater benefit wins.
  pdl.pattern : benefit(2) {
    %t = type : i32
    %x = operand : %t
    %two = attribute = 2 : i32
    %factor = operation "my.number" {"value" = %two} -> (%t : !pdl.type)
    %f = result 0 of %factor
    %root = operation "my.times"(%x, %f : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    rewrite %root {
      %sum = operation "arith.addi"(%x, %x : !pdl.value, !pdl.value)
      replace %root with %sum
      erase %factor
    }
  }
  pdl.pattern : benefit(1) {
    %ts = types
    %first = operand
    %rest = operands
    %root = operation "my.times"(%first, %rest : !pdl.value, !pdl.range<value>) -> (%ts : !pdl.range<type>)
    rewrite {
      %rotated = range %rest, %first : !pdl.range<value>, !pdl.value
      %new = operation "my.product"(%rotated : !pdl.range<value>)
      replace %root with %new
    }
  }
  // Two ops that only share an operand.
  pdl.pattern : benefit(1) {
    %x = operand
    %t = type
    %sin = operation "my.sin"(%x : !pdl.value) -> (%t : !pdl.type)
    %cos = operation "my.cos"(%x : !pdl.value) -> (%t : !pdl.type)
    rewrite %sin {
      %both = operation "my.sincos"(%x : !pdl.value) -> (%t, %t : !pdl.type, !pdl.type)
      %s = result 0 of %both
      %c = result 1 of %both
      replace %sin with (%s : !pdl.value)
      replace %cos with (%c : !pdl.value)
    }
  }
}

// CHECK:      %0 = arith.addi %arg0, %arg0 : i32
// CHECK-NEXT: %1 = "my.product"(%0, %0, %arg0) : (i32, i32, i32) -> i64
// CHECK-NEXT: %2:2 = "my.sincos"(%arg1) : (f32) -> (f32, f32)
// CHECK-NEXT: %3 = "my.sin"(%2#1) : (f32) -> f32
// CHECK-NEXT: return %1, %2#0, %3 : i64, f32, f32
module @ir {
  func.func @f(%a: i32, %x: f32) -> (i64, f32, f32) {
    %two = "my.number"() {value = 2 : i32} : () -> i32
    %0 = "my.times"(%a, %two) : (i32, i32) -> i32
    %1 = "my.times"(%a, %0, %0) : (i32, i32, i32) -> i64
    %sin = "my.sin"(%x) : (f32) -> f32
    %cos = "my.cos"(%x) : (f32) -> f32
    %alone = "my.sin"(%cos) : (f32) -> f32
    return %1, %sin, %alone : i64, f32, f32
  }
}
