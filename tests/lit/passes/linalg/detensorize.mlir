// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(linalg-detensorize))' --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --linalg-detensorize=aggressive-mode | FileCheck %s --check-prefix=ALL

#none = affine_map<() -> ()>
#scalars = {indexing_maps = [#none, #none, #none], iterator_types = []}

// CHECK-LABEL: @doubling(
// CHECK-NEXT: %extracted = tensor.extract %arg1[] : tensor<i32>
// CHECK-NEXT: %extracted_0 = tensor.extract %arg0[] : tensor<i32>
// CHECK-NEXT: cf.br ^bb1(%extracted_0 : i32)
// CHECK-NEXT: ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT: %1 = arith.cmpi slt, %0, %extracted : i32
// CHECK-NEXT: cf.cond_br %1, ^bb2, ^bb3
// CHECK-NEXT: ^bb2:  // pred: ^bb1
// CHECK-NEXT: %2 = arith.addi %0, %0 : i32
// CHECK-NEXT: cf.br ^bb1(%2 : i32)
// CHECK-NEXT: ^bb3:  // pred: ^bb1
// CHECK-NEXT: %from_elements = tensor.from_elements %0 : tensor<i32>
// CHECK-NEXT: return %from_elements : tensor<i32>
func.func @doubling(%start: tensor<i32>, %limit: tensor<i32>) -> tensor<i32> {
  cf.br ^test(%start : tensor<i32>)
^test(%x: tensor<i32>):
  %bit = tensor.empty() : tensor<i1>
  %less = linalg.generic #scalars ins(%x, %limit : tensor<i32>, tensor<i32>) outs(%bit : tensor<i1>) {
  ^bb0(%a: i32, %b: i32, %unused: i1):
    %0 = arith.cmpi slt, %a, %b : i32
    linalg.yield %0 : i1
  } -> tensor<i1>
  %again = tensor.extract %less[] : tensor<i1>
  cf.cond_br %again, ^double(%x : tensor<i32>), ^end(%x : tensor<i32>)
^double(%y: tensor<i32>):
  %twice = linalg.generic #scalars ins(%y, %y : tensor<i32>, tensor<i32>) outs(%y : tensor<i32>) {
  ^bb0(%a: i32, %b: i32, %unused: i32):
    %0 = arith.addi %a, %b : i32
    linalg.yield %0 : i32
  } -> tensor<i32>
  cf.br ^test(%twice : tensor<i32>)
^end(%z: tensor<i32>):
  return %z : tensor<i32>
}

// ALL-LABEL: @straight
// ALL: %[[PRODUCT:.*]] = arith.mulf
// ALL-NEXT: tensor.from_elements %[[PRODUCT]] : tensor<f32>
// CHECK-LABEL: @straight(
// CHECK-NEXT: %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%arg0, %arg1 : tensor<f32>, tensor<f32>) outs(%arg0 : tensor<f32>) {
// CHECK-NEXT: ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT:   %1 = arith.mulf %in, %in_0 : f32
// CHECK-NEXT:   linalg.yield %1 : f32
// CHECK-NEXT: } -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @straight(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic #scalars ins(%x, %y : tensor<f32>, tensor<f32>) outs(%x : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %unused: f32):
    %1 = arith.mulf %a, %b : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}
