// RUN: pyopt %s --snapshot-op-locations=filename=%t --mlir-print-debuginfo | FileCheck %s
// RUN: FileCheck %s --check-prefix=FILE < %t
// CHECK-DAG: .tmp":2:0)
// CHECK-DAG: .tmp":3:2)
// CHECK-DAG: .tmp":4:4)
// FILE: #map =
// FILE-NEXT: module {
// FILE-NEXT: func.func @f
// FILE-NEXT: affine.apply #map

// RUN: pyopt %s --snapshot-op-locations="filename=%t tag=lowered print-op-generic" --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=TAGGED
// TAGGED: affine.apply {{.*}} loc(fused["here", "lowered"("{{.*}}":4:4)])

// RUN: not pyopt %s --snapshot-op-locations=filename=%t/no/file 2>&1 | FileCheck %s --check-prefix=UNWRITABLE
// UNWRITABLE: error: cannot open output file

func.func @f(%i: index) -> index {
  %0 = affine.apply affine_map<(i) -> (i + 1)>(%i) loc("here")
  return %0 : index
}
