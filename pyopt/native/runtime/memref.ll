; Copying, printing and comparing memrefs of any rank and element type.

; Allocated pointer, aligned pointer, offset; then `rank` sizes and `rank` strides.
%pyopt.Descriptor = type { ptr, ptr, i64, [0 x i64] }
; Rank and descriptor.
%pyopt.Unranked = type { i64, ptr }
; Size in bytes, `void print(stream, element)` and `i1 matches(actual, expected, size)`.
%pyopt.Element = type { i64, ptr, ptr }
; A memref, or a slice of one: data, offset in elements, rank, sizes and strides.
%pyopt.View = type { ptr, i64, i64, ptr, ptr }

define private %pyopt.View @view(i64 %rank, ptr %descriptor) {
  %fields = load %pyopt.Descriptor, ptr %descriptor
  %data = extractvalue %pyopt.Descriptor %fields, 1
  %offset = extractvalue %pyopt.Descriptor %fields, 2
  %sizes = getelementptr %pyopt.Descriptor, ptr %descriptor, i32 0, i32 3
  %strides = getelementptr i64, ptr %sizes, i64 %rank
  %view.0 = insertvalue %pyopt.View poison, ptr %data, 0
  %view.1 = insertvalue %pyopt.View %view.0, i64 %offset, 1
  %view.2 = insertvalue %pyopt.View %view.1, i64 %rank, 2
  %view.3 = insertvalue %pyopt.View %view.2, ptr %sizes, 3
  %view = insertvalue %pyopt.View %view.3, ptr %strides, 4
  ret %pyopt.View %view
}

; view[index], which has one dimension fewer.
define private %pyopt.View @slice(%pyopt.View %view, i64 %index) alwaysinline {
  %offset = extractvalue %pyopt.View %view, 1
  %rank = extractvalue %pyopt.View %view, 2
  %sizes = extractvalue %pyopt.View %view, 3
  %strides = extractvalue %pyopt.View %view, 4
  %stride = load i64, ptr %strides
  %skipped = mul i64 %index, %stride
  %inner.offset = add i64 %offset, %skipped
  %inner.rank = sub i64 %rank, 1
  %inner.sizes = getelementptr i64, ptr %sizes, i64 1
  %inner.strides = getelementptr i64, ptr %strides, i64 1
  %slice.0 = insertvalue %pyopt.View %view, i64 %inner.offset, 1
  %slice.1 = insertvalue %pyopt.View %slice.0, i64 %inner.rank, 2
  %slice.2 = insertvalue %pyopt.View %slice.1, ptr %inner.sizes, 3
  %slice = insertvalue %pyopt.View %slice.2, ptr %inner.strides, 4
  ret %pyopt.View %slice
}

define private i1 @is_scalar(%pyopt.View %view) alwaysinline {
  %rank = extractvalue %pyopt.View %view, 2
  %is_scalar = icmp eq i64 %rank, 0
  ret i1 %is_scalar
}

; The size of the outermost dimension.
define private i64 @length(%pyopt.View %view) alwaysinline {
  %sizes = extractvalue %pyopt.View %view, 3
  %length = load i64, ptr %sizes
  ret i64 %length
}

define private ptr @first_element(%pyopt.View %view, i64 %element_size) alwaysinline {
  %data = extractvalue %pyopt.View %view, 0
  %offset = extractvalue %pyopt.View %view, 1
  %bytes = mul i64 %offset, %element_size
  %address = getelementptr i8, ptr %data, i64 %bytes
  ret ptr %address
}

; ---- Copying

define linkonce void @memrefCopy(i64 %element_size, ptr %source, ptr %target) {
  %from = call %pyopt.View @unranked_view(ptr %source)
  %to = call %pyopt.View @unranked_view(ptr %target)
  call void @copy(%pyopt.View %from, %pyopt.View %to, i64 %element_size)
  ret void
}

define private %pyopt.View @unranked_view(ptr %memref) {
  %unranked = load %pyopt.Unranked, ptr %memref
  %rank = extractvalue %pyopt.Unranked %unranked, 0
  %descriptor = extractvalue %pyopt.Unranked %unranked, 1
  %view = call %pyopt.View @view(i64 %rank, ptr %descriptor)
  ret %pyopt.View %view
}

define private i1 @is_dense_row(%pyopt.View %view) alwaysinline {
  %rank = extractvalue %pyopt.View %view, 2
  %strides = extractvalue %pyopt.View %view, 4
  %stride = load i64, ptr %strides
  %is_row = icmp eq i64 %rank, 1
  %is_dense = icmp eq i64 %stride, 1
  %both = and i1 %is_row, %is_dense
  ret i1 %both
}

define private void @copy(%pyopt.View %from, %pyopt.View %to, i64 %element_size) {
entry:
  %is_scalar = call i1 @is_scalar(%pyopt.View %from)
  br i1 %is_scalar, label %contiguous, label %shaped
shaped:
  %length = call i64 @length(%pyopt.View %from)
  %from.dense = call i1 @is_dense_row(%pyopt.View %from)
  %to.dense = call i1 @is_dense_row(%pyopt.View %to)
  %dense = and i1 %from.dense, %to.dense
  br i1 %dense, label %contiguous, label %loop
contiguous:
  %count = phi i64 [ 1, %entry ], [ %length, %shaped ]
  %bytes = mul i64 %count, %element_size
  %source = call ptr @first_element(%pyopt.View %from, i64 %element_size)
  %target = call ptr @first_element(%pyopt.View %to, i64 %element_size)
  call ptr @memmove(ptr %target, ptr %source, i64 %bytes)
  ret void
loop:
  %i = phi i64 [ 0, %shaped ], [ %next, %body ]
  %more = icmp slt i64 %i, %length
  br i1 %more, label %body, label %done
body:
  %from.slice = call %pyopt.View @slice(%pyopt.View %from, i64 %i)
  %to.slice = call %pyopt.View @slice(%pyopt.View %to, i64 %i)
  call void @copy(%pyopt.View %from.slice, %pyopt.View %to.slice, i64 %element_size)
  %next = add i64 %i, 1
  br label %loop
done:
  ret void
}

; ---- Printing

@title.ranked = private constant [8 x i8] c"Memref \00"
@title.unranked = private constant [17 x i8] c"Unranked Memref \00"
@form.layout = private constant [40 x i8] c"base@ = %#llx rank = %lld offset = %lld\00"
@form.list = private constant [8 x i8] c" %s = [\00"
@form.list_item = private constant [7 x i8] c", %lld\00"
@form.next_element = private constant [6 x i8] c", %*s\00"
@form.next_row = private constant [7 x i8] c", \0A%*s\00"
@text.empty = private constant [1 x i8] c"\00"
@text.sizes = private constant [6 x i8] c"sizes\00"
@text.strides = private constant [8 x i8] c"strides\00"
@text.data = private constant [10 x i8] c" data = \0A\00"
@text.left_bracket = private constant [2 x i8] c"[\00"
@text.right_bracket = private constant [2 x i8] c"]\00"

define private void @print_memref(i64 %rank, ptr %descriptor, ptr %element, ptr %title,
                                  i1 %with_data) {
  %stream = load ptr, ptr @stdout
  %view = call %pyopt.View @view(i64 %rank, ptr %descriptor)
  call i32 @fputs(ptr %title, ptr %stream)
  call void @print_layout(ptr %stream, %pyopt.View %view)
  br i1 %with_data, label %data, label %done
data:
  %is_scalar = call i1 @is_scalar(%pyopt.View %view)
  %before = select i1 %is_scalar, ptr @text.left_bracket, ptr @text.empty
  %after = select i1 %is_scalar, ptr @text.right_bracket, ptr @text.empty
  call i32 @fputs(ptr @text.data, ptr %stream)
  call i32 @fputs(ptr %before, ptr %stream)
  call void @print_data(ptr %stream, %pyopt.View %view, ptr %element, i32 1)
  call i32 @fputs(ptr %after, ptr %stream)
  br label %done
done:
  call i32 @putchar(i32 10)
  call i32 @fflush(ptr %stream)
  ret void
}

define private void @print_layout(ptr %stream, %pyopt.View %view) {
  %data = extractvalue %pyopt.View %view, 0
  %offset = extractvalue %pyopt.View %view, 1
  %rank = extractvalue %pyopt.View %view, 2
  %sizes = extractvalue %pyopt.View %view, 3
  %strides = extractvalue %pyopt.View %view, 4
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr @form.layout, ptr %data, i64 %rank, i64 %offset)
  call void @print_list(ptr %stream, ptr @text.sizes, ptr %sizes, i64 %rank)
  call void @print_list(ptr %stream, ptr @text.strides, ptr %strides, i64 %rank)
  ret void
}

define private void @print_list(ptr %stream, ptr %name, ptr %items, i64 %count) {
entry:
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr @form.list, ptr %name)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %form = phi ptr [ @form.signed, %entry ], [ @form.list_item, %body ]
  %more = icmp slt i64 %i, %count
  br i1 %more, label %body, label %done
body:
  %address = getelementptr i64, ptr %items, i64 %i
  %item = load i64, ptr %address
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr %form, i64 %item)
  %next = add i64 %i, 1
  br label %loop
done:
  call i32 @fputs(ptr @text.right_bracket, ptr %stream)
  ret void
}

define private void @print_element(ptr %stream, %pyopt.View %view, ptr %element) {
  %record = load %pyopt.Element, ptr %element
  %size = extractvalue %pyopt.Element %record, 0
  %print = extractvalue %pyopt.Element %record, 1
  %address = call ptr @first_element(%pyopt.View %view, i64 %size)
  call void %print(ptr %stream, ptr %address)
  ret void
}

; Nested lists. Every item but the first is indented by the depth of its list.
define private void @print_data(ptr %stream, %pyopt.View %view, ptr %element, i32 %depth) {
  %is_scalar = call i1 @is_scalar(%pyopt.View %view)
  br i1 %is_scalar, label %scalar, label %list
scalar:
  call void @print_element(ptr %stream, %pyopt.View %view, ptr %element)
  ret void
list:
  %length = call i64 @length(%pyopt.View %view)
  %rank = extractvalue %pyopt.View %view, 2
  %is_row = icmp eq i64 %rank, 1
  %separator = select i1 %is_row, ptr @form.next_element, ptr @form.next_row
  %deeper = add i32 %depth, 1
  call i32 @fputs(ptr @text.left_bracket, ptr %stream)
  br label %loop
loop:
  %i = phi i64 [ 0, %list ], [ %next, %body ]
  %form = phi ptr [ @text.empty, %list ], [ %separator, %body ]
  %more = icmp slt i64 %i, %length
  br i1 %more, label %body, label %done
body:
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr %form, i32 %depth, ptr @text.empty)
  %slice = call %pyopt.View @slice(%pyopt.View %view, i64 %i)
  call void @print_data(ptr %stream, %pyopt.View %slice, ptr %element, i32 %deeper)
  %next = add i64 %i, 1
  br label %loop
done:
  call i32 @fputs(ptr @text.right_bracket, ptr %stream)
  ret void
}

; ---- Comparing

@text.differs = private constant [5 x i8] c" != \00"
@form.at_offset = private constant [16 x i8] c" offset = %lld\0A\00"

; The number of elements that differ, or -1 if the layouts do.
define private i64 @verify_memref(i64 %actual.rank, ptr %actual.descriptor,
                                  i64 %expected.rank, ptr %expected.descriptor, ptr %element) {
  %stream = load ptr, ptr @stderr
  %actual = call %pyopt.View @view(i64 %actual.rank, ptr %actual.descriptor)
  %expected = call %pyopt.View @view(i64 %expected.rank, ptr %expected.descriptor)
  %same_rank = icmp eq i64 %actual.rank, %expected.rank
  br i1 %same_rank, label %layouts, label %mismatch
layouts:
  ; The offset, the sizes and the strides are adjacent.
  %actual.layout = getelementptr %pyopt.Descriptor, ptr %actual.descriptor, i32 0, i32 2
  %expected.layout = getelementptr %pyopt.Descriptor, ptr %expected.descriptor, i32 0, i32 2
  %shape_bytes = mul i64 %actual.rank, 16
  %bytes = add i64 %shape_bytes, 8
  %same_layout = call i1 @same_bits(ptr %actual.layout, ptr %expected.layout, i64 %bytes)
  %is_scalar = call i1 @is_scalar(%pyopt.View %actual)
  %comparable = or i1 %same_layout, %is_scalar
  br i1 %comparable, label %elements, label %mismatch
elements:
  %errors = call i64 @count_errors(%pyopt.View %actual, %pyopt.View %expected, ptr %element, i64 0)
  ret i64 %errors
mismatch:
  call void @print_layout(ptr %stream, %pyopt.View %actual)
  call void @print_layout(ptr %stream, %pyopt.View %expected)
  ret i64 -1
}

; Adds to `earlier` the number of elements that differ, and prints the first ten of all.
define private i64 @count_errors(%pyopt.View %actual, %pyopt.View %expected, ptr %element,
                                 i64 %earlier) {
  %is_scalar = call i1 @is_scalar(%pyopt.View %actual)
  br i1 %is_scalar, label %scalar, label %shaped
scalar:
  %record = load %pyopt.Element, ptr %element
  %size = extractvalue %pyopt.Element %record, 0
  %matches = extractvalue %pyopt.Element %record, 2
  %actual.address = call ptr @first_element(%pyopt.View %actual, i64 %size)
  %expected.address = call ptr @first_element(%pyopt.View %expected, i64 %size)
  %match = call i1 %matches(ptr %actual.address, ptr %expected.address, i64 %size)
  %one_more = add i64 %earlier, 1
  %total = select i1 %match, i64 %earlier, i64 %one_more
  %enough = icmp uge i64 %earlier, 10
  %silent = or i1 %match, %enough
  br i1 %silent, label %counted, label %report
report:
  %stream = load ptr, ptr @stderr
  %offset = extractvalue %pyopt.View %actual, 1
  call void @print_element(ptr %stream, %pyopt.View %actual, ptr %element)
  call i32 @fputs(ptr @text.differs, ptr %stream)
  call void @print_element(ptr %stream, %pyopt.View %expected, ptr %element)
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr @form.at_offset, i64 %offset)
  br label %counted
counted:
  ret i64 %total
shaped:
  %length = call i64 @length(%pyopt.View %actual)
  br label %loop
loop:
  %i = phi i64 [ 0, %shaped ], [ %next, %body ]
  %errors = phi i64 [ %earlier, %shaped ], [ %errors.next, %body ]
  %more = icmp slt i64 %i, %length
  br i1 %more, label %body, label %done
body:
  %actual.slice = call %pyopt.View @slice(%pyopt.View %actual, i64 %i)
  %expected.slice = call %pyopt.View @slice(%pyopt.View %expected, i64 %i)
  %errors.next = call i64 @count_errors(%pyopt.View %actual.slice, %pyopt.View %expected.slice,
                                        ptr %element, i64 %errors)
  %next = add i64 %i, 1
  br label %loop
done:
  ret i64 %errors
}

define private i1 @same_bits(ptr %actual, ptr %expected, i64 %size) {
  %order = call i32 @memcmp(ptr %actual, ptr %expected, i64 %size)
  %same = icmp eq i32 %order, 0
  ret i1 %same
}

; Both are finite, and within a relative tolerance.
define private i1 @is_close(double %actual, double %expected, double %tolerance) {
  %difference = fsub double %actual, %expected
  %error = call double @llvm.fabs.f64(double %difference)
  %magnitude = call double @llvm.fabs.f64(double %expected)
  %allowed = fmul double %tolerance, %magnitude
  %is_within = fcmp ole double %error, %allowed
  %is_finite = fcmp one double %magnitude, 0x7FF0000000000000
  %is_close = and i1 %is_within, %is_finite
  ret i1 %is_close
}

define private i1 @close_f32(ptr %actual, ptr %expected, i64 %size) {
  %a = load float, ptr %actual
  %b = load float, ptr %expected
  %a.wide = fpext float %a to double
  %b.wide = fpext float %b to double
  %is_close = call i1 @is_close(double %a.wide, double %b.wide, double 1.0e-6)
  ret i1 %is_close
}

define private i1 @close_f64(ptr %actual, ptr %expected, i64 %size) {
  %a = load double, ptr %actual
  %b = load double, ptr %expected
  %is_close = call i1 @is_close(double %a, double %b, double 1.0e-12)
  ret i1 %is_close
}

define private i1 @equal_c32(ptr %actual, ptr %expected, i64 %size) {
  %a = load <2 x float>, ptr %actual, align 4
  %b = load <2 x float>, ptr %expected, align 4
  %parts = fcmp oeq <2 x float> %a, %b
  %equal = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %parts)
  ret i1 %equal
}

define private i1 @equal_c64(ptr %actual, ptr %expected, i64 %size) {
  %a = load <2 x double>, ptr %actual, align 8
  %b = load <2 x double>, ptr %expected, align 8
  %parts = fcmp oeq <2 x double> %a, %b
  %equal = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %parts)
  ret i1 %equal
}
