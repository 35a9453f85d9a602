// RUN: pyopt %s --buffer-deallocation-pipeline | FileCheck %s
// RUN: pyopt %s --buffer-deallocation-pipeline | pyrun --entry-point-result=i64 | FileCheck %s --check-prefix=SUM

!cell = memref<i64>
memref.global "private" @saved : memref<index>

func.func private @address(%m: !cell) -> index {
  %address = memref.extract_aligned_pointer_as_index %m : !cell -> index
  return %address : index
}

func.func private @peek(%address: index) -> i64 {
  %bits = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %bits : i64 to !llvm.ptr
  %value = llvm.load %pointer : !llvm.ptr -> i64
  return %value : i64
}

func.func private @save(%address: index) {
  %saved = memref.get_global @saved : memref<index>
  memref.store %address, %saved[] : memref<index>
  return
}

// These buffers are left to the program.

// CHECK-NOT: memref.dealloc
func.func @stored(%x: i64) {
  %m = memref.alloc() : !cell
  memref.store %x, %m[] : !cell
  %address = call @address(%m) : (!cell) -> index
  call @save(%address) : (index) -> ()
  return
}

func.func @returned_through_memory(%x: i64) -> index {
  %m = memref.alloc() : !cell
  memref.store %x, %m[] : !cell
  %address = memref.extract_aligned_pointer_as_index %m : !cell -> index
  %slot = memref.alloca() : memref<index>
  memref.store %address, %slot[] : memref<index>
  %loaded = memref.load %slot[] : memref<index>
  return %loaded : index
}

func.func @yielded(%x: i64, %c: i1, %other: index) -> i64 {
  %chosen = scf.if %c -> index {
    %m = memref.alloc() : !cell
    memref.store %x, %m[] : !cell
    %address = memref.extract_aligned_pointer_as_index %m : !cell -> index
    scf.yield %address : index
  } else {
    scf.yield %other : index
  }
  %value = call @peek(%chosen) : (index) -> i64
  return %value : i64
}

func.func @copied_out(%table: memref<!cell>) {
  %m = memref.alloc() : !cell
  %slot = memref.alloca() : memref<!cell>
  memref.store %m, %slot[] : memref<!cell>
  memref.copy %slot, %table : memref<!cell> to memref<!cell>
  return
}

// These are freed.

// CHECK-LABEL: @later_block
// CHECK: scf.if
// CHECK-NEXT: memref.dealloc
// CHECK: call @peek
// CHECK-NEXT: memref.dealloc
func.func @later_block(%x: i64, %c: i1) -> i64 {
  %m = memref.alloc() : !cell
  memref.store %x, %m[] : !cell
  %address = memref.extract_aligned_pointer_as_index %m : !cell -> index
  cf.cond_br %c, ^read, ^done
^read:
  %value = call @peek(%address) : (index) -> i64
  return %value : i64
^done:
  return %x : i64
}

// CHECK-LABEL: @local
// CHECK: call @peek
// CHECK: memref.dealloc
func.func @local(%x: i64) -> (i64, index) {
  %c64 = arith.constant 64 : index
  %m = memref.alloc() : !cell
  memref.store %x, %m[] : !cell
  %address = call @address(%m) : (!cell) -> index
  %slot = memref.alloca() : memref<index>
  memref.store %address, %slot[] : memref<index>
  %loaded = memref.load %slot[] : memref<index>
  %value = call @peek(%loaded) : (index) -> i64
  %misalignment = arith.remui %address, %c64 : index
  return %value, %misalignment : i64, index
}

// SUM: {{^}}35
func.func @main() -> i64 {
  %true = arith.constant true
  %x = arith.constant 7 : i64
  call @stored(%x) : (i64) -> ()
  %returned = call @returned_through_memory(%x) : (i64) -> index
  %saved = memref.get_global @saved : memref<index>
  %stored = memref.load %saved[] : memref<index>
  %a = call @peek(%stored) : (index) -> i64
  %b = call @peek(%returned) : (index) -> i64
  %c = call @yielded(%x, %true, %stored) : (i64, i1, index) -> i64
  %d = call @later_block(%x, %true) : (i64, i1) -> i64
  %e:2 = call @local(%x) : (i64) -> (i64, index)
  %ab = arith.addi %a, %b : i64
  %cd = arith.addi %c, %d : i64
  %abcd = arith.addi %ab, %cd : i64
  %sum = arith.addi %abcd, %e#0 : i64
  return %sum : i64
}
