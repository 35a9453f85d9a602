// RUN: pyopt %s --arith-expand=include-bf16 --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | pyrun -e main --entry-point-result=void | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%n: i64) {
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @divide_indices(%n: index, %m: index) {
  %up = index.ceildivs %n, %m
  %down = index.floordivs %n, %m
  %0 = index.casts %up : index to i64
  %1 = index.casts %down : index to i64
  call @show(%0) : (i64) -> ()
  call @show(%1) : (i64) -> ()
  return
}

func.func @divide_wide(%n: i100, %m: i100) {
  %down = arith.floordivsi %n, %m : i100
  %shift = arith.constant 64 : i100
  %high = arith.shrsi %down, %shift : i100
  %0 = arith.trunci %high : i100 to i64
  call @show(%0) : (i64) -> ()
  return
}

func.func @bits_of_maximum(%x: f32, %y: f32) {
  %greater = arith.maximumf %x, %y : f32
  %rounded = arith.truncf %greater : f32 to bf16
  %bits = arith.bitcast %rounded : bf16 to i16
  %0 = arith.extui %bits : i16 to i64
  call @show(%0) : (i64) -> ()
  return
}

func.func @main() {
  %least = index.constant -9223372036854775808
  %three = index.constant 3
  %seven = index.constant 7
  // CHECK: -3074457345618258602
  // CHECK-NEXT: -3074457345618258603
  call @divide_indices(%least, %three) : (index, index) -> ()
  // CHECK-NEXT: 3
  // CHECK-NEXT: 2
  call @divide_indices(%seven, %three) : (index, index) -> ()

  %n = arith.constant -1 : i100
  %m = arith.constant 2 : i100
  // CHECK-NEXT: -1
  call @divide_wide(%n, %m) : (i100, i100) -> ()

  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  %tie = arith.constant 0x3F818000 : f32
  // CHECK-NEXT: 0
  call @bits_of_maximum(%zero, %negative_zero) : (f32, f32) -> ()
  // CHECK-NEXT: 16258
  call @bits_of_maximum(%zero, %tie) : (f32, f32) -> ()
  return
}
