; Sorting the first elements of a dense one-dimensional memref.

define private void @sort(i64 %count, ptr %descriptor, i64 %element_size, ptr %compare) {
  %view = call %pyopt.View @view(i64 1, ptr %descriptor)
  %first = call ptr @first_element(%pyopt.View %view, i64 %element_size)
  call void @qsort(ptr %first, i64 %count, i64 %element_size, ptr %compare)
  ret void
}

define private i32 @order(i1 %less, i1 %greater) {
  %not_less = zext i1 %greater to i32
  %order = select i1 %less, i32 -1, i32 %not_less
  ret i32 %order
}

define linkonce void @_mlir_ciface_stdSortI64(i64 %count, ptr %descriptor) {
  call void @sort(i64 %count, ptr %descriptor, i64 8, ptr @compare_i64)
  ret void
}

define private i32 @compare_i64(ptr %left, ptr %right) {
  %a = load i64, ptr %left
  %b = load i64, ptr %right
  %order = call i32 @llvm.scmp.i32.i64(i64 %a, i64 %b)
  ret i32 %order
}

define linkonce void @_mlir_ciface_stdSortF32(i64 %count, ptr %descriptor) {
  call void @sort(i64 %count, ptr %descriptor, i64 4, ptr @compare_f32)
  ret void
}

define private i32 @compare_f32(ptr %left, ptr %right) {
  %a = load float, ptr %left
  %b = load float, ptr %right
  %less = fcmp olt float %a, %b
  %greater = fcmp ogt float %a, %b
  %order = call i32 @order(i1 %less, i1 %greater)
  ret i32 %order
}

define linkonce void @_mlir_ciface_stdSortF64(i64 %count, ptr %descriptor) {
  call void @sort(i64 %count, ptr %descriptor, i64 8, ptr @compare_f64)
  ret void
}

define private i32 @compare_f64(ptr %left, ptr %right) {
  %a = load double, ptr %left
  %b = load double, ptr %right
  %less = fcmp olt double %a, %b
  %greater = fcmp ogt double %a, %b
  %order = call i32 @order(i1 %less, i1 %greater)
  ret i32 %order
}
