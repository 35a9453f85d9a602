; What the runtime uses of the C library.

@stdout = external global ptr
@stderr = external global ptr

declare i32 @printf(ptr, ...)
declare i32 @fprintf(ptr, ptr, ...)
declare i32 @fputs(ptr, ptr)
declare i32 @putchar(i32)
declare i32 @fflush(ptr)
declare ptr @malloc(i64)
declare i32 @posix_memalign(ptr, i64, i64)
declare void @free(ptr)
declare ptr @memmove(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare void @qsort(ptr, i64, i64, ptr)
declare i32 @clock_gettime(i32, ptr)
