// DEFINE: %{opt} = pyopt --load-dialect-plugin=%S/Inputs/demo.py %s
// RUN: %{opt} --verify-roundtrip | FileCheck %s
// RUN: %{opt} --cse | FileCheck %s --check-prefix=CSE
// RUN: %{opt} --canonicalize | FileCheck %s --check-prefix=CANON
// RUN: %{opt} --canonicalize=disable-patterns=halve | FileCheck %s --check-prefix=OFF
// RUN: %{opt} --canonicalize=enable-patterns=halve | FileCheck %s --check-prefix=ONLY
// RUN: not %{opt} --canonicalize=enable-patterns=halv 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: %{opt} --inline | FileCheck %s --check-prefix=INLINE
// RUN: %{opt} --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s --check-prefix=BUFFER

// TYPO: no pattern is called 'halv'; did you mean 'halve'?

// CHECK-LABEL: @syntax
// CHECK-NEXT:    demo.mean %arg0, %arg1 round <up> : i32
// CHECK-NEXT:    demo.wrap %0 : of i32
// CHECK-NEXT:    return %1 : !demo.box<i32>
func.func @syntax(%a: i32, %b: i32) -> !demo.box<i32> {
  %0 = "demo.mean"(%a, %b) <{rounding = #demo.rounding<up>}> : (i32, i32) -> i32
  %1 = demo.wrap %0 : of i32
  return %1 : !demo.box<i32>
}

// CSE-LABEL: @repeated
// CSE-NEXT:    %0 = demo.mean
// CSE-NEXT:    "demo.log"(%0)
// CSE-NEXT:    "demo.log"(%0)
// CSE-NEXT:    return
func.func @repeated(%a: i32, %b: i32) {
  %0 = demo.mean %a, %b : i32
  %1 = demo.mean %a, %b : i32
  %2 = "demo.log"(%0) : (i32) -> i1
  %3 = "demo.log"(%1) : (i32) -> i1
  return
}

// CANON-LABEL: @simplified
// CANON-DAG:     %[[FOUR:.*]] = arith.constant 4 : i32
// CANON-DAG:     %[[HALF:.*]] = arith.shrsi %arg0
// CANON:         return %[[FOUR]], %[[HALF]]
// OFF-LABEL:   @simplified
// OFF:           demo.mean %arg0, %c0_i32
// OFF:           arith.addi %arg0, %c14_i32
// ONLY-LABEL:  @simplified
// ONLY:          arith.shrsi
// ONLY-COUNT-2:  arith.addi
func.func @simplified(%a: i32) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %0 = demo.mean %zero, %seven round <up> : i32
  %1 = demo.mean %zero, %a : i32
  %2 = arith.addi %a, %seven : i32
  %3 = arith.addi %2, %seven : i32
  return %0, %1, %3 : i32, i32, i32
}

func.func @pinned() {
  demo.pinned
  return
}

// INLINE-LABEL: @caller
// INLINE-NEXT:    demo.mean
// INLINE-NEXT:    demo.wrap
// INLINE-NEXT:    call @pinned
func.func @caller(%a: i32, %b: i32) -> !demo.box<i32> {
  %0 = call @syntax(%a, %b) : (i32, i32) -> !demo.box<i32>
  call @pinned() : () -> ()
  return %0 : !demo.box<i32>
}

// BUFFER-LABEL: @read_after_write
// BUFFER-NEXT:    %[[COPY:.*]] = memref.alloc
// BUFFER-NEXT:    memref.copy %arg0, %[[COPY]]
// BUFFER-NEXT:    demo.double %[[COPY]]
// BUFFER-NEXT:    demo.double %[[COPY]]
// BUFFER-NEXT:    memref.load %arg0
func.func @read_after_write(%t: tensor<4xi32>, %i: index) -> (tensor<4xi32>, i32) {
  %0 = demo.double %t : tensor<4xi32> -> tensor<4xi32>
  %1 = demo.double %0 : tensor<4xi32> -> tensor<4xi32>
  %2 = tensor.extract %t[%i] : tensor<4xi32>
  return %1, %2 : tensor<4xi32>, i32
}
