// RUN: pyopt %s --buffer-deallocation-pipeline | FileCheck %s
// RUN: pyopt %s --buffer-deallocation-pipeline=private-function-dynamic-ownership | FileCheck %s --check-prefix=FLAGS
// RUN: pyopt %s --ownership-based-buffer-deallocation | FileCheck %s --check-prefix=OWNED

!m = memref<4xf32>
func.func private @use(!m)

// CHECK-LABEL: func @temporary
// CHECK: memref.copy %alloc, %alloc_0
// CHECK-NEXT: memref.dealloc %alloc :
// CHECK-NEXT: return %alloc_0
// OWNED: bufferization.dealloc ({{.*}}) if ({{.*}}) retain (%{{.*}} : memref<4xf32>)
func.func @temporary() -> !m {
  %0 = memref.alloc() : !m
  %1 = memref.alloc() : !m
  memref.copy %0, %1 : !m to !m
  return %1 : !m
}

// CHECK-LABEL: func private @returns_argument
// CHECK-NEXT: %[[COPY:.*]] = bufferization.clone %arg0
// CHECK-NEXT: return %[[COPY]]
// FLAGS-LABEL: func private @returns_argument
// FLAGS: return %arg0, %false
func.func private @returns_argument(%m: !m) -> !m {
  return %m : !m
}

// CHECK-LABEL: func @owned_on_one_path
// CHECK: call @use
// CHECK: scf.if %arg0 {
// CHECK-NEXT: memref.dealloc
func.func @owned_on_one_path(%c: i1, %m: !m) {
  %0 = scf.if %c -> !m {
    %1 = memref.alloc() : !m
    scf.yield %1 : !m
  } else {
    scf.yield %m : !m
  }
  call @use(%0) : (!m) -> ()
  return
}

// CHECK-LABEL: func @carried
// CHECK: iter_args(%arg5 = %arg0, %arg6 = %false)
// CHECK: scf.if %arg6 {
// CHECK-NEXT: memref.dealloc
// CHECK: scf.yield %alloc, %true
// CHECK: memref.dealloc
func.func @carried(%m: !m, %from: index, %to: index, %step: index) {
  %0 = scf.for %i = %from to %to step %step iter_args(%old = %m) -> !m {
    %new = memref.alloc() : !m
    memref.copy %old, %new : !m to !m
    scf.yield %new : !m
  }
  return
}

// CHECK-LABEL: func @manual
// CHECK: memref.dealloc
// CHECK-NEXT: return
func.func @manual() {
  %0 = memref.alloc() {bufferization.manual_deallocation} : !m
  call @use(%0) : (!m) -> ()
  memref.dealloc %0 {bufferization.manual_deallocation} : !m
  return
}
