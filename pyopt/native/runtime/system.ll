; Clocks and allocation.

define linkonce i64 @_mlir_ciface_nanoTime() {
  %timespec = alloca { i64, i64 }, align 8
  call i32 @clock_gettime(i32 0, ptr %timespec) ; CLOCK_REALTIME
  %time = load { i64, i64 }, ptr %timespec
  %seconds = extractvalue { i64, i64 } %time, 0
  %fraction = extractvalue { i64, i64 } %time, 1
  %whole = mul i64 %seconds, 1000000000
  %nanoseconds = add i64 %whole, %fraction
  ret i64 %nanoseconds
}

define linkonce double @rtclock() {
  %nanoseconds = call i64 @_mlir_ciface_nanoTime()
  %real = sitofp i64 %nanoseconds to double
  %seconds = fdiv double %real, 1.0e9
  ret double %seconds
}

define linkonce ptr @mlirAlloc(i64 %size) {
  %memory = call ptr @malloc(i64 %size)
  ret ptr %memory
}

define linkonce ptr @mlirAlignedAlloc(i64 %alignment, i64 %size) {
  %result = alloca ptr
  store ptr null, ptr %result
  %supported = call i64 @llvm.umax.i64(i64 %alignment, i64 8)
  call i32 @posix_memalign(ptr %result, i64 %supported, i64 %size)
  %memory = load ptr, ptr %result
  ret ptr %memory
}

define linkonce void @mlirFree(ptr %memory) {
  call void @free(ptr %memory)
  ret void
}

define linkonce void @mlirAlignedFree(ptr %memory) {
  call void @free(ptr %memory)
  ret void
}
