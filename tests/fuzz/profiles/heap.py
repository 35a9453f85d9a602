"""An allocator, written in the llvm dialect, that makes heap misuse show in a program's output.

`finalize-memref-to-llvm{use-generic-functions}` routes allocations to it. Memory is never given
back: a block is filled with a pattern when it is allocated and when it is freed, so reading it at
the wrong time changes the results. The two words before a block hold its size and its state.
"""

ALLOCATOR = """\
llvm.mlir.global internal @live_blocks(0 : i64) : i64
llvm.mlir.global internal @bad_frees(0 : i64) : i64
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @memset(!llvm.ptr, i32, i64) -> !llvm.ptr
llvm.func @add_to(%counter: !llvm.ptr, %amount: i64) -> i64 attributes {no_inline} {
  %old = llvm.load %counter : !llvm.ptr -> i64
  %new = llvm.add %old, %amount : i64
  llvm.store %new, %counter : i64, !llvm.ptr
  llvm.return %new : i64
}
llvm.func @_mlir_memref_to_llvm_alloc(%size: i64) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %header_size = llvm.mlir.constant(16 : i64) : i64
  %live = llvm.mlir.constant(305419896 : i64) : i64
  %pattern = llvm.mlir.constant(85 : i32) : i32
  %total = llvm.add %size, %header_size : i64
  %header = llvm.call @malloc(%total) : (i64) -> !llvm.ptr
  %state = llvm.getelementptr %header[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %block = llvm.getelementptr %header[2] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %size, %header : i64, !llvm.ptr
  llvm.store %live, %state : i64, !llvm.ptr
  %filled = llvm.call @memset(%block, %pattern, %size) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  %counter = llvm.mlir.addressof @live_blocks : !llvm.ptr
  %count = llvm.call @add_to(%counter, %one) : (!llvm.ptr, i64) -> i64
  llvm.return %block : !llvm.ptr
}
llvm.func @_mlir_memref_to_llvm_free(%block: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %minus_one = llvm.mlir.constant(-1 : i64) : i64
  %live = llvm.mlir.constant(305419896 : i64) : i64
  %pattern = llvm.mlir.constant(102 : i32) : i32
  %header = llvm.getelementptr %block[-2] : (!llvm.ptr) -> !llvm.ptr, i64
  %state = llvm.getelementptr %block[-1] : (!llvm.ptr) -> !llvm.ptr, i64
  %found = llvm.load %state : !llvm.ptr -> i64
  %is_live = llvm.icmp "eq" %found, %live : i64
  llvm.cond_br %is_live, ^release, ^complain
^release:
  llvm.store %minus_one, %state : i64, !llvm.ptr
  %size = llvm.load %header : !llvm.ptr -> i64
  %filled = llvm.call @memset(%block, %pattern, %size) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  %blocks = llvm.mlir.addressof @live_blocks : !llvm.ptr
  %block_count = llvm.call @add_to(%blocks, %minus_one) : (!llvm.ptr, i64) -> i64
  llvm.return
^complain:
  %frees = llvm.mlir.addressof @bad_frees : !llvm.ptr
  %free_count = llvm.call @add_to(%frees, %one) : (!llvm.ptr, i64) -> i64
  llvm.return
}
"""

# Prints the number of leaked blocks, then the number of bad frees.
HEAP_REPORT = "".join(
    f"""\
  %{counter} = llvm.mlir.addressof @{counter} : !llvm.ptr
  %{counter}_count = llvm.load %{counter} : !llvm.ptr -> i64
  call @show_i64(%{counter}_count) : (i64) -> ()
"""
    for counter in ("live_blocks", "bad_frees")
)

CLEAN_HEAP_REPORT = "\n0\n0\n"
