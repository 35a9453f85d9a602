; Scalars and punctuation, as vector.print calls them.

@form.signed = private constant [5 x i8] c"%lld\00"
@form.unsigned = private constant [5 x i8] c"%llu\00"
@form.float = private constant [3 x i8] c"%g\00"
@form.string = private constant [3 x i8] c"%s\00"
@form.flops = private constant [12 x i8] c"%lf GFLOPS\0A\00"
@text.open = private constant [3 x i8] c"( \00"
@text.close = private constant [3 x i8] c" )\00"
@text.comma = private constant [3 x i8] c", \00"

define linkonce void @printI64(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @form.signed, i64 %value)
  ret void
}

define linkonce void @printU64(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @form.unsigned, i64 %value)
  ret void
}

define linkonce void @printF64(double %value) {
  call i32 (ptr, ...) @printf(ptr @form.float, double %value)
  ret void
}

define linkonce void @printF32(float %value) {
  %wide = fpext float %value to double
  call void @printF64(double %wide)
  ret void
}

define linkonce void @printF16(i16 %bits) {
  %value = bitcast i16 %bits to half
  %wide = fpext half %value to float
  call void @printF32(float %wide)
  ret void
}

define linkonce void @printBF16(i16 %bits) {
  %value = bitcast i16 %bits to bfloat
  %wide = fpext bfloat %value to float
  call void @printF32(float %wide)
  ret void
}

define linkonce void @printString(ptr %text) {
  call i32 (ptr, ...) @printf(ptr @form.string, ptr %text)
  ret void
}

define linkonce void @printOpen() {
  call i32 (ptr, ...) @printf(ptr @text.open)
  ret void
}

define linkonce void @printClose() {
  call i32 (ptr, ...) @printf(ptr @text.close)
  ret void
}

define linkonce void @printComma() {
  call i32 (ptr, ...) @printf(ptr @text.comma)
  ret void
}

define linkonce void @printNewline() {
  call i32 @putchar(i32 10)
  ret void
}

define linkonce void @printFlops(double %flops) {
  %stream = load ptr, ptr @stderr
  %gigaflops = fdiv double %flops, 1.0e9
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr @form.flops, double %gigaflops)
  ret void
}
