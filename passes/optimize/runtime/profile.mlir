// The clock and the output of a profile.

llvm.func @clock_gettime(i32, !llvm.ptr) -> i32
llvm.func @dprintf(i32, !llvm.ptr, ...) -> i32

llvm.mlir.global private constant @pyopt_report.format("%10.3f ms %5.1f%%  %s\n\00")

// Nanoseconds.
llvm.func internal @pyopt_clock() -> i64 attributes {no_inline} {
  %monotonic = llvm.mlir.constant(1 : i32) : i32
  %billion = llvm.mlir.constant(1000000000 : i64) : i64
  %timespec = llvm.alloca %monotonic x !llvm.struct<(i64, i64)> : (i32) -> !llvm.ptr
  %0 = llvm.call @clock_gettime(%monotonic, %timespec) : (i32, !llvm.ptr) -> i32
  %time = llvm.load %timespec : !llvm.ptr -> !llvm.struct<(i64, i64)>
  %seconds = llvm.extractvalue %time[0] : !llvm.struct<(i64, i64)>
  %fraction = llvm.extractvalue %time[1] : !llvm.struct<(i64, i64)>
  %whole = llvm.mul %seconds, %billion : i64
  %sum = llvm.add %whole, %fraction : i64
  llvm.return %sum : i64
}

llvm.func internal @pyopt_report(%label: !llvm.ptr, %time: i64, %total: i64)
    attributes {no_inline} {
  %stderr = llvm.mlir.constant(2 : i32) : i32
  %million = llvm.mlir.constant(1.0e6 : f64) : f64
  %hundred = llvm.mlir.constant(100.0 : f64) : f64
  %format = llvm.mlir.addressof @pyopt_report.format : !llvm.ptr
  %part = llvm.sitofp %time : i64 to f64
  %whole = llvm.sitofp %total : i64 to f64
  %milliseconds = llvm.fdiv %part, %million : f64
  %share = llvm.fdiv %part, %whole : f64
  %percent = llvm.fmul %share, %hundred : f64
  %0 = llvm.call @dprintf(%stderr, %format, %milliseconds, %percent, %label)
      vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr, f64, f64, !llvm.ptr) -> i32
  llvm.return
}
