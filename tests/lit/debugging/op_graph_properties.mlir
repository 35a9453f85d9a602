// Flags that MLIR does not hold as attributes are left out.
// RUN: pyopt %s --view-op-graph -o /dev/null 2>&1 | FileCheck %s
// CHECK: |llvm.add\l|
// CHECK: |llvm.getelementptr\l\lelem_type: i8\lrawConstantIndices:
llvm.func @f(%a: i32, %p: !llvm.ptr) {
  %0 = llvm.add %a, %a overflow<nsw> : i32
  %1 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
