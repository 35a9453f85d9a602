; Rounding to bfloat16, to nearest with ties to even.

define linkonce bfloat @__truncsfbf2(float %value) {
  %bits = bitcast float %value to i32
  %upper = lshr i32 %bits, 16
  %is_odd = and i32 %upper, 1
  %bias = add i32 %is_odd, 32767
  %biased = add i32 %bits, %bias
  %rounded = lshr i32 %biased, 16
  %quiet = or i32 %upper, 64
  %is_nan = fcmp uno float %value, 0.0
  %wide = select i1 %is_nan, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %wide to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

; Goes through a float that is rounded to odd, so that rounding twice gives the right result.
define linkonce bfloat @__truncdfbf2(double %value) {
  %nearest = fptrunc double %value to float
  %back = fpext float %nearest to double
  %magnitude = call double @llvm.fabs.f64(double %value)
  %back.magnitude = call double @llvm.fabs.f64(double %back)
  %went_up = fcmp ogt double %back.magnitude, %magnitude
  %is_inexact = fcmp one double %back, %value
  %bits = bitcast float %nearest to i32
  %excess = zext i1 %went_up to i32
  %sticky = zext i1 %is_inexact to i32
  %toward_zero = sub i32 %bits, %excess
  %odd.bits = or i32 %toward_zero, %sticky
  %odd = bitcast i32 %odd.bits to float
  %result = call bfloat @__truncsfbf2(float %odd)
  ret bfloat %result
}
