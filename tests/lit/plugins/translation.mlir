// RUN: pyrun --load-dialect-plugin=%S/Inputs/bits.py %s --entry-point-result=void | FileCheck %s
// RUN: pyopt --load-dialect-plugin=%S/Inputs/bits.py %s --lower-to-llvm \
// RUN:   | pytranslate --load-dialect-plugin=%S/Inputs/bits.py --mlir-to-llvmir | FileCheck %s --check-prefix=IR

// IR: define i32 @count(i32 noundef %0) {
// IR:   call i32 @llvm.ctpop.i32(i32 %0), !bits.weight ![[WEIGHT:[0-9]+]]
func.func @count(%mask: !bits.mask {bits.defined}) -> i32 {
  %0 = bits.count %mask {bits.weight = 7} : !bits.mask
  return %0 : i32
}

// IR: define coldcc void @rare() #[[RARE:[0-9]+]]
// IR: attributes #[[RARE]] = { cold }
// IR: ![[WEIGHT]] = !{i32 7}
func.func @rare() attributes {bits.rare} {
  return
}

// CHECK: {{^}}5{{$}}
// CHECK-NEXT: {{^}}1200{{$}}
func.func @main() {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %mask = bits.low %c5 : !bits.mask
  %five = call @count(%mask) : (!bits.mask) -> i32
  bits.show %five
  %0 = bits.twice %five, %c2
  %1 = bits.twice %0, %c3
  %2 = bits.twice %1, %c5
  bits.show %2
  return
}
