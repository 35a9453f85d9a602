// RUN: pyopt %s --convert-scf-to-cf | FileCheck %s
// RUN: pyopt %s --hoist-stack-buffers | FileCheck %s --check-prefix=BLOCKS
// RUN: pyopt %s --inline | FileCheck %s --check-prefix=INLINE

func.func private @use(memref<?xf32>)
func.func private @print(memref<*xf32>)

// CHECK-LABEL: @short_and_long
// CHECK-NEXT:  memref.alloca() : memref<64xf32>
// CHECK:       %[[SAVED:.*]] = llvm.intr.stacksave
// CHECK:       memref.alloca(%{{.*}}) : memref<?xf32>
// CHECK:       llvm.intr.stackrestore %[[SAVED]]
func.func @short_and_long(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %fixed = memref.alloca() : memref<64xf32>
    %view = memref.cast %fixed : memref<64xf32> to memref<?xf32>
    %sized = memref.alloca(%i) : memref<?xf32>
    func.call @use(%view) : (memref<?xf32>) -> ()
    func.call @use(%sized) : (memref<?xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @little
// CHECK:       cf.cond_br
// CHECK:       memref.alloca
// CHECK-NOT:   llvm.intr
func.func @little() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  scf.for %i = %c0 to %c100 step %c1 {
    %sized = memref.alloca(%i) : memref<?xf32>
    func.call @use(%sized) : (memref<?xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @descriptors
// CHECK:       llvm.intr.stackrestore
func.func @descriptors(%n: index, %a: memref<4xf32>) {
  scf.forall (%i) in (%n) {
    %any = memref.cast %a : memref<4xf32> to memref<*xf32>
    func.call @print(%any) : (memref<*xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @sizes(
// CHECK:       llvm.intr.stackrestore
func.func @sizes(%n: index, %dim: index, %a: memref<?x?xf32>) {
  scf.forall (%i) in (%n) {
    %size = memref.dim %a, %dim : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: @sizes_in_memory
// CHECK-NOT:   llvm.intr
func.func @sizes_in_memory(%n: index, %a: memref<*xf32>) {
  scf.forall (%i) in (%n) {
    %size = memref.dim %a, %i : memref<*xf32>
  }
  return
}

// CHECK-LABEL: @carried
// CHECK-NEXT:  cf.br
// CHECK-NOT:   llvm.intr
func.func @carried(%first: memref<i1>) {
  %last = scf.while (%cell = %first) : (memref<i1>) -> memref<i1> {
    %next = memref.alloca() : memref<i1>
    %more = memref.load %cell[] : memref<i1>
    scf.condition(%more) %next : memref<i1>
  } do {
  ^bb0(%cell: memref<i1>):
    scf.yield %cell : memref<i1>
  }
  return
}

func.func @scratch(%x: i1) -> i1 {
  %cell = memref.alloca() : memref<i1>
  memref.store %x, %cell[] : memref<i1>
  %y = memref.load %cell[] : memref<i1>
  return %y : i1
}

// CHECK-LABEL:  @blocks
// BLOCKS-LABEL: @blocks
// BLOCKS-NEXT:  memref.alloca() : memref<i1>
// BLOCKS-NEXT:  cf.br
// BLOCKS:       memref.alloca() : memref<f32>
// INLINE-LABEL: @blocks
// INLINE:       call @scratch
func.func @blocks(%x: i1, %shelf: memref<memref<f32>>) {
  cf.br ^loop
^loop:
  %own = memref.alloca() : memref<i1>
  %stored = memref.alloca() : memref<f32>
  memref.store %stored, %shelf[] : memref<memref<f32>>
  %more = func.call @scratch(%x) : (i1) -> i1
  cf.cond_br %more, ^loop, ^exit
^exit:
  return
}

// The exit still needs the last iteration's buffer. One that is carried on must pile up.
// CHECK-LABEL:  @released
// BLOCKS-LABEL: @released
// BLOCKS:       ^[[LOOP:bb1]]:
// BLOCKS-NEXT:  %[[SAVED:.*]] = llvm.intr.stacksave
// BLOCKS:       cf.cond_br %{{.*}}, ^[[AGAIN:.*]], ^bb2
// BLOCKS-NOT:   llvm.intr
// BLOCKS:       ^[[AGAIN]]:
// BLOCKS-NEXT:  llvm.intr.stackrestore %[[SAVED]]
// BLOCKS-NEXT:  cf.br ^[[LOOP]]
func.func @released(%more: i1, %n: index) {
  cf.br ^loop
^loop:
  %sized = memref.alloca(%n) : memref<?xf32>
  %any = memref.cast %sized : memref<?xf32> to memref<*xf32>
  cf.cond_br %more, ^loop, ^carrying(%sized : memref<?xf32>)
^carrying(%last: memref<?xf32>):
  %next = memref.alloca(%n) : memref<?xf32>
  memref.copy %last, %next : memref<?xf32> to memref<?xf32>
  cf.cond_br %more, ^carrying(%next : memref<?xf32>), ^exit
^exit:
  func.call @print(%any) : (memref<*xf32>) -> ()
  return
}

// An llvm.alloca lasts until its function returns, unless nothing could tell.
// CHECK-LABEL:  @pointers
// BLOCKS-LABEL: @pointers
// CHECK:        llvm.intr.stacksave
// CHECK:        llvm.intr.stackrestore
// CHECK-NOT:    llvm.intr
func.func @pointers(%more: i1, %count: i64, %kept: !llvm.ptr) {
  scf.while : () -> () {
    %cells = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
    %second = llvm.getelementptr %cells[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %count, %second : i64, !llvm.ptr
    scf.condition(%more)
  } do {
    scf.yield
  }
  scf.while : () -> () {
    %cells = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
    llvm.store %cells, %kept : !llvm.ptr, !llvm.ptr
    scf.condition(%more)
  } do {
    scf.yield
  }
  return
}
