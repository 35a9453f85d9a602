// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: @integers
// CHECK-DAG: %[[OR:.*]] = llvm.mlir.constant(-3 : i32)
// CHECK-DAG: %[[SHL:.*]] = llvm.mlir.constant(-48 : i32)
// CHECK-DAG: %[[WIDE:.*]] = llvm.mlir.constant(4294967293 : i64)
// CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.constant(0 : i64)
// CHECK-DAG: %[[FALSE:.*]] = llvm.mlir.constant(dense<false> : vector<2xi1>)
// CHECK: %[[TOO_FAR:.*]] = llvm.shl
// CHECK: "t.use"(%[[OR]], %[[SHL]], %[[TOO_FAR]], %[[WIDE]], %[[ZERO]], %[[FALSE]])
llvm.func @integers(%v: vector<2xi32>) {
  %a = llvm.mlir.constant(-3 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %width = llvm.mlir.constant(32 : i32) : i32
  %index = llvm.mlir.constant(-3 : index) : i32
  %zero = llvm.mlir.zero : i32
  %0 = llvm.or %a, %four : i32
  %1 = llvm.shl %a, %four : i32
  %2 = llvm.shl %a, %width : i32
  %3 = llvm.zext %index : i32 to i64
  %4 = llvm.zext %zero : i32 to i64
  %5 = llvm.icmp "ne" %v, %v : vector<2xi32>
  "t.use"(%0, %1, %2, %3, %4, %5) : (i32, i32, i32, i64, i64, vector<2xi1>) -> ()
  llvm.return
}

// CHECK-LABEL: @pointers
// CHECK-DAG: %[[FALSE:.*]] = llvm.mlir.constant(false)
// CHECK-DAG: %[[FAR:.*]] = llvm.mlir.constant(1073741824 : i64)
// CHECK-NEXT: %[[FIELD:.*]] = llvm.getelementptr inbounds %arg0[%arg1, 1]
// CHECK-NEXT: %[[DISTANT:.*]] = llvm.getelementptr %arg0[%[[FAR]]]
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: "t.use"(%[[FALSE]], %arg0, %[[FIELD]], %[[DISTANT]], %arg0)
llvm.func @pointers(%p: !llvm.ptr, %n: i64) {
  %null = llvm.mlir.zero : !llvm.ptr
  %c0 = llvm.mlir.constant(0 : index) : i64
  %c1 = llvm.mlir.constant(1 : index) : i64
  %far = llvm.mlir.constant(1073741824 : i64) : i64
  %slot = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  %0 = llvm.icmp "eq" %null, %slot : !llvm.ptr
  %1 = llvm.getelementptr %p[%c0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %2 = llvm.getelementptr inbounds %p[%n, %c1] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<4 x f32>
  %3 = llvm.getelementptr %p[%far] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %there = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %back = llvm.addrspacecast %there : !llvm.ptr<1> to !llvm.ptr
  %unused = llvm.load %p : !llvm.ptr -> i32
  %kept = llvm.load volatile %p : !llvm.ptr -> i32
  "t.use"(%0, %1, %2, %3, %back) : (i1, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

!pair = !llvm.array<2 x f32>
!record = !llvm.struct<(i32, !pair)>

// CHECK-LABEL: @members
// CHECK-DAG: %[[POISON:.*]] = llvm.mlir.poison : !llvm.array<2 x f32>
// CHECK-DAG: %[[TWO:.*]] = llvm.mlir.constant(2.000000e+00 : f32)
// CHECK: %[[CHANGED:.*]] = llvm.insertvalue %arg1, %{{.*}}[1, 0]
// CHECK-NEXT: %[[OTHER:.*]] = llvm.extractvalue %arg0[1, 1]
// CHECK-NEXT: %[[OVERLAP:.*]] = llvm.extractvalue %[[CHANGED]][1]
// CHECK-NEXT: %[[CHAIN:.*]] = llvm.extractvalue %arg0[1, 0]
// CHECK-NEXT: "t.use"(%arg2, %[[OTHER]], %[[OVERLAP]], %[[CHAIN]], %[[POISON]], %[[TWO]])
llvm.func @members(%r: !record, %f: f32, %i: i32) {
  %a = llvm.insertvalue %i, %r[0] : !record
  %b = llvm.insertvalue %f, %a[1, 0] : !record
  %0 = llvm.extractvalue %b[0] : !record
  %1 = llvm.extractvalue %b[1, 1] : !record
  %2 = llvm.extractvalue %b[1] : !record
  %inner = llvm.extractvalue %r[1] : !record
  %3 = llvm.extractvalue %inner[0] : !pair
  %poison = llvm.mlir.poison : !record
  %4 = llvm.extractvalue %poison[1] : !record
  %numbers = llvm.mlir.constant(dense<[1.0, 2.0]> : tensor<2xf32>) : !pair
  %c = llvm.insertvalue %numbers, %r[1] : !record
  %5 = llvm.extractvalue %c[1, 1] : !record
  "t.use"(%0, %1, %2, %3, %4, %5) : (i32, f32, !pair, f32, !pair, f32) -> ()
  llvm.return
}
