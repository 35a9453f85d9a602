// RUN: pyopt %s --mlir-keep-names | pyopt --mlir-keep-names | FileCheck %s
// RUN: pyopt %s | FileCheck %s --check-prefix=OFF
// RUN: pyopt %s --mlir-keep-names --inline --symbol-dce --lower-to-llvm -o %t
// RUN: pytranslate %t --mlir-keep-names --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// RUN: pytranslate %t --mlir-keep-names --mlir-to-asm -o %t.s
// RUN: pyopt %s --mlir-keep-names --one-shot-bufferize | FileCheck %s --check-prefix=BUFFERS

// OFF-NOT: %total
// OFF-NOT: ^small

// CHECK-LABEL: @sum(%data: memref<4xi32>, %arg7: i32)
// CHECK: %both:2 = scf.for %i = %zero to %four step %one iter_args(%total = %arg7, %last = %arg7)
// CHECK: %0 = arith.subi %both#0, %both#1
// LLVM-LABEL: @sum(ptr %data.0, ptr %data.1, i64 %data.2, i64 %data.3, i64 %data.4, i32 %arg7)
// LLVM: %total = phi i32 [ %next,
// LLVM: %item = load i32
// LLVM: %next = add i32 %total, %item
func.func @sum(%data: memref<4xi32>, %arg7: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %both:2 = scf.for %i = %zero to %four step %one iter_args(%total = %arg7, %last = %arg7) -> (i32, i32) {
    %item = memref.load %data[%i] : memref<4xi32>
    %next = arith.addi %total, %item : i32
    scf.yield %next, %item : i32, i32
  }
  %9 = arith.subi %both#0, %both#1 : i32
  return %9 : i32
}

// Copies of a name get suffixes.
// LLVM-LABEL: @twice(i32 %arg0)
// LLVM: %square = mul i32 %arg0, %arg0
// LLVM: %square_0 = mul i32 %square, %square
func.func private @square(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  return %square : i32
}
llvm.func @opaque()
func.func @twice(%0: i32) -> i32 {
  %1 = call @square(%0) : (i32) -> i32
  %2 = call @square(%1) : (i32) -> i32
  return %2 : i32
}

// CHECK-LABEL: @blocks
// CHECK: llvm.cond_br %small, ^small, ^bb3
// CHECK: ^bb3:  // pred: ^bb0
// CHECK: ^small:  // pred: ^bb0
// CHECK: ^bb3_1:  // pred: ^small
// Values and blocks share LLVM's namespace, and some names need its quotes.
// LLVM-LABEL: @blocks(i1 %small, i32 %"$x", i32 %-1)
// LLVM: br i1 %small, label %small_1, label %bb3
// LLVM: small_1:
// LLVM: %define = add i32 %"$x", %-1
llvm.func @blocks(%small: i1, %$x: i32, %-1: i32) -> i32 {
  llvm.cond_br %small, ^small, ^bb3
^bb3:
  llvm.return %-1 : i32
^small:
  %define = llvm.add %$x, %-1 : i32
  llvm.call @opaque() : () -> ()
  llvm.br ^5
^5:
  llvm.return %define : i32
}

// BUFFERS-LABEL: @scratch
// BUFFERS: %scratch = memref.alloc
// BUFFERS: %first = memref.load %scratch[%i]
func.func private @scratch(%x: f32, %i: index) -> f32 {
  %scratch = tensor.empty() : tensor<4xf32>
  %filled = tensor.insert %x into %scratch[%i] : tensor<4xf32>
  %first = tensor.extract %filled[%i] : tensor<4xf32>
  return %first : f32
}
