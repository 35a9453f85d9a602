// Memory that is kept between calls, so that its pages stay mapped.
//
// An arena's capacity is a power of two, of which only what is used takes up memory. Those that are
// free lie on a shelf for each capacity. Each exchange is one atomic op, so any thread may call.

llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @madvise(!llvm.ptr, i64, i32) -> i32

// 32 shelves of 64 slots. An arena of more than 2^31 bytes is not kept.
llvm.mlir.global internal @pyopt_arenas.slots(#llvm.zero) : !llvm.array<2048 x ptr>

// The logarithm of the capacity for a size.
llvm.func internal @pyopt_arenas.shelf(%size: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %c64 = llvm.mlir.constant(64 : i64) : i64
  %some = llvm.intr.umax(%size, %c64) : (i64, i64) -> i64
  %last = llvm.sub %some, %one : i64
  %zeros = "llvm.intr.ctlz"(%last) <{is_zero_poison = false}> : (i64) -> i64
  %shelf = llvm.sub %c64, %zeros : i64
  llvm.return %shelf : i64
}

// Memory of this size at a multiple of 64, or null. It can be given to free.
llvm.func internal @pyopt_take_arena(%size: i64) -> (!llvm.ptr {llvm.noalias})
    attributes {no_inline} {
  %one = llvm.mlir.constant(1 : i64) : i64
  %shelves = llvm.mlir.constant(32 : i64) : i64
  %c64 = llvm.mlir.constant(64 : i64) : i64
  %huge_page = llvm.mlir.constant(2097152 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %slots = llvm.mlir.addressof @pyopt_arenas.slots : !llvm.ptr
  %shelf = llvm.call @pyopt_arenas.shelf(%size) : (i64) -> i64
  %first = llvm.mul %shelf, %c64 : i64
  %end = llvm.add %first, %c64 : i64
  %capacity = llvm.shl %one, %shelf : i64
  %is_kept = llvm.icmp "ult" %shelf, %shelves : i64
  llvm.cond_br %is_kept, ^look(%first : i64), ^vast
^look(%index: i64):
  %slot = llvm.getelementptr %slots[%index] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.ptr
  %seen = llvm.load %slot atomic monotonic {alignment = 8} : !llvm.ptr -> !llvm.ptr
  %is_empty = llvm.icmp "eq" %seen, %null : !llvm.ptr
  llvm.cond_br %is_empty, ^next, ^take
^take:
  %taken = llvm.atomicrmw xchg %slot, %null acquire : !llvm.ptr, !llvm.ptr
  %is_gone = llvm.icmp "eq" %taken, %null : !llvm.ptr
  llvm.cond_br %is_gone, ^next, ^done(%taken : !llvm.ptr)
^next:
  %following = llvm.add %index, %one : i64
  %is_more = llvm.icmp "ult" %following, %end : i64
  llvm.cond_br %is_more, ^look(%following : i64), ^allocate(%capacity : i64)
^vast:
  %whole_pages = llvm.udiv %size, %huge_page : i64
  %pages = llvm.add %whole_pages, %one : i64
  %rounded = llvm.mul %pages, %huge_page : i64
  llvm.br ^allocate(%rounded : i64)
^allocate(%length: i64):
  %is_large = llvm.icmp "uge" %length, %huge_page : i64
  %alignment = llvm.select %is_large, %huge_page, %c64 : i1, i64
  %new = llvm.call @aligned_alloc(%alignment, %length) : (i64, i64) -> !llvm.ptr
  %exists = llvm.icmp "ne" %new, %null : !llvm.ptr
  %has_pages = llvm.and %is_large, %exists : i1
  llvm.cond_br %has_pages, ^advise, ^done(%new : !llvm.ptr)
^advise:
  %use_huge_pages = llvm.mlir.constant(14 : i32) : i32
  %0 = llvm.call @madvise(%new, %length, %use_huge_pages) : (!llvm.ptr, i64, i32) -> i32
  llvm.br ^done(%new : !llvm.ptr)
^done(%arena: !llvm.ptr):
  llvm.return %arena : !llvm.ptr
}

llvm.func internal @pyopt_return_arena(%arena: !llvm.ptr, %size: i64) attributes {no_inline} {
  %one = llvm.mlir.constant(1 : i64) : i64
  %shelves = llvm.mlir.constant(32 : i64) : i64
  %c64 = llvm.mlir.constant(64 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %slots = llvm.mlir.addressof @pyopt_arenas.slots : !llvm.ptr
  %shelf = llvm.call @pyopt_arenas.shelf(%size) : (i64) -> i64
  %first = llvm.mul %shelf, %c64 : i64
  %end = llvm.add %first, %c64 : i64
  %is_kept = llvm.icmp "ult" %shelf, %shelves : i64
  llvm.cond_br %is_kept, ^offer(%first : i64), ^free
^offer(%index: i64):
  %slot = llvm.getelementptr %slots[%index] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.ptr
  %swap = llvm.cmpxchg %slot, %null, %arena release monotonic : !llvm.ptr, !llvm.ptr
  %is_placed = llvm.extractvalue %swap[1] : !llvm.struct<(ptr, i1)>
  llvm.cond_br %is_placed, ^done, ^next
^next:
  %following = llvm.add %index, %one : i64
  %is_more = llvm.icmp "ult" %following, %end : i64
  llvm.cond_br %is_more, ^offer(%following : i64), ^free
^free:
  llvm.call @free(%arena) : (!llvm.ptr) -> ()
  llvm.br ^done
^done:
  llvm.return
}

llvm.func internal @pyopt_arenas.clear() {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %count = llvm.mlir.constant(2048 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %slots = llvm.mlir.addressof @pyopt_arenas.slots : !llvm.ptr
  llvm.br ^clear(%zero : i64)
^clear(%index: i64):
  %slot = llvm.getelementptr %slots[%index] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.ptr
  %arena = llvm.atomicrmw xchg %slot, %null acquire : !llvm.ptr, !llvm.ptr
  llvm.call @free(%arena) : (!llvm.ptr) -> ()
  %following = llvm.add %index, %one : i64
  %is_more = llvm.icmp "ult" %following, %count : i64
  llvm.cond_br %is_more, ^clear(%following : i64), ^done
^done:
  llvm.return
}

llvm.mlir.global_dtors dtors = [@pyopt_arenas.clear], priorities = [65535 : i32], data = [#llvm.zero]
