; Random numbers from the Mersenne Twister MT19937, in the same sequence as MLIR's on Linux.

; The state words, and the index of the next one to use.
%pyopt.Generator = type { [624 x i32], i32 }

define linkonce ptr @rtsrand(i64 %seed) {
entry:
  %generator = call ptr @malloc(i64 2500)
  %first = trunc i64 %seed to i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %word = phi i32 [ %first, %entry ], [ %next_word, %loop ]
  %slot = getelementptr i32, ptr %generator, i32 %i
  store i32 %word, ptr %slot
  %next = add i32 %i, 1
  %top = lshr i32 %word, 30
  %mixed = xor i32 %word, %top
  %scaled = mul i32 %mixed, 1812433253
  %next_word = add i32 %scaled, %next
  %more = icmp ult i32 %next, 624
  br i1 %more, label %loop, label %done
done:
  %position = getelementptr %pyopt.Generator, ptr %generator, i32 0, i32 1
  store i32 0, ptr %position
  ret ptr %generator
}

define linkonce void @rtdrand(ptr %generator) {
  call void @free(ptr %generator)
  ret void
}

; Twists one state word and returns it tempered: 32 random bits.
define private i64 @draw(ptr %generator) {
  %position = getelementptr %pyopt.Generator, ptr %generator, i32 0, i32 1
  %i = load i32, ptr %position
  %i.1 = add i32 %i, 1
  %i.397 = add i32 %i, 397
  %near = urem i32 %i.1, 624
  %far = urem i32 %i.397, 624
  store i32 %near, ptr %position
  %slot = getelementptr i32, ptr %generator, i32 %i
  %near.slot = getelementptr i32, ptr %generator, i32 %near
  %far.slot = getelementptr i32, ptr %generator, i32 %far
  %word = load i32, ptr %slot
  %near.word = load i32, ptr %near.slot
  %far.word = load i32, ptr %far.slot

  %upper = and i32 %word, u0x80000000
  %lower = and i32 %near.word, u0x7FFFFFFF
  %joined = or i32 %upper, %lower
  %halved = lshr i32 %joined, 1
  %is_odd = trunc i32 %joined to i1
  %matrix = select i1 %is_odd, i32 u0x9908B0DF, i32 0
  %twisted = xor i32 %halved, %matrix
  %y.0 = xor i32 %far.word, %twisted
  store i32 %y.0, ptr %slot

  %shifted.0 = lshr i32 %y.0, 11
  %y.1 = xor i32 %y.0, %shifted.0
  %shifted.1 = shl i32 %y.1, 7
  %masked.1 = and i32 %shifted.1, u0x9D2C5680
  %y.2 = xor i32 %y.1, %masked.1
  %shifted.2 = shl i32 %y.2, 15
  %masked.2 = and i32 %shifted.2, u0xEFC60000
  %y.3 = xor i32 %y.2, %masked.2
  %shifted.3 = lshr i32 %y.3, 18
  %y = xor i32 %y.3, %shifted.3
  %bits = zext i32 %y to i64
  ret i64 %bits
}

; Uniform from 0 to `limit` inclusive.
define linkonce i64 @rtrand(ptr %generator, i64 %limit) {
  %high_limit = lshr i64 %limit, 32
  %is_narrow = icmp eq i64 %high_limit, 0
  br i1 %is_narrow, label %narrow, label %wide
narrow:
  ; Lemire's method: scale a draw to the range, and reject those that would bias it.
  %range = add i64 %limit, 1
  %threshold = urem i64 4294967296, %range
  %bits = call i64 @draw(ptr %generator)
  %product = mul i64 %bits, %range
  %scaled = lshr i64 %product, 32
  %fraction = and i64 %product, 4294967295
  %is_biased = icmp ult i64 %fraction, %threshold
  br i1 %is_biased, label %narrow, label %done
wide:
  %high = call i64 @rtrand(ptr %generator, i64 %high_limit)
  %low = call i64 @draw(ptr %generator)
  %shifted = shl i64 %high, 32
  %joined = or i64 %shifted, %low
  %is_too_large = icmp ugt i64 %joined, %limit
  br i1 %is_too_large, label %wide, label %done
done:
  %value = phi i64 [ %scaled, %narrow ], [ %joined, %wide ]
  ret i64 %value
}

; Fills a dense memref<?xi64> with a permutation of its indices, by Fisher and Yates's method.
; Where the ranges are small enough, one draw places two numbers.
define linkonce void @_mlir_ciface_shuffle(ptr %descriptor, ptr %generator) {
entry:
  %view = call %pyopt.View @view(i64 1, ptr %descriptor)
  %items = call ptr @first_element(%pyopt.View %view, i64 8)
  %count = call i64 @length(%pyopt.View %view)
  %is_small = icmp ult i64 %count, 65536
  %is_empty = icmp eq i64 %count, 0
  br i1 %is_empty, label %done, label %first
first:
  store i64 0, ptr %items
  br label %loop
loop:
  %i = phi i64 [ 1, %first ], [ %i.1, %single ], [ %i.2, %pair ]
  %i.1 = add i64 %i, 1
  %i.2 = add i64 %i, 2
  %left = sub i64 %count, %i
  %is_odd = trunc i64 %left to i1
  %is_even = xor i1 %is_odd, true
  %in_pairs = and i1 %is_small, %is_even
  %more = icmp ne i64 %left, 0
  br i1 %more, label %body, label %done
body:
  br i1 %in_pairs, label %pair, label %single
single:
  %place = call i64 @rtrand(ptr %generator, i64 %i)
  call void @insert_at(ptr %items, i64 %i, i64 %place)
  br label %loop
pair:
  %choices = mul i64 %i.1, %i.2
  %limit = sub i64 %choices, 1
  %places = call i64 @rtrand(ptr %generator, i64 %limit)
  %place.0 = udiv i64 %places, %i.2
  %place.1 = urem i64 %places, %i.2
  call void @insert_at(ptr %items, i64 %i, i64 %place.0)
  call void @insert_at(ptr %items, i64 %i.1, i64 %place.1)
  br label %loop
done:
  ret void
}

; Puts `number` at `place`, and what was there at index `number`.
define private void @insert_at(ptr %items, i64 %number, i64 %place) {
  %end = getelementptr i64, ptr %items, i64 %number
  %slot = getelementptr i64, ptr %items, i64 %place
  %displaced = load i64, ptr %slot
  store i64 %displaced, ptr %end
  store i64 %number, ptr %slot
  ret void
}
