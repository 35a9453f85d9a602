; Calls that end with a failure's number where they would have crashed, and free what they allocated.
; A host that makes such calls defines the two pthread keys.

@pyopt.guard_key = extern_weak global i32
@pyopt.stack_key = external global i32

; Given the frame of a call that has failed, once its threads have stopped and before it frees memory.
declare extern_weak void @pyopt.before_freeing(ptr)

; The failure's number; the frame, by which the host knows the call; the failure's integers; the live
; allocations: a tree, the lock on that, and slots chosen by address, which spare most allocations
; the tree; how many async tasks are running; and the tree of the buffers that those hold.
%pyopt.Call = type { i64, ptr, i64, i64, ptr, i32, [32 x ptr], i64, ptr }
; A thread's part in a call: the call, and the jmp_buf to which a failure returns.
%pyopt.Guard = type { ptr, [64 x i64] }
; The function and the data of a parallel loop, and the call that runs it.
%pyopt.Loop = type { ptr, ptr, ptr }

declare ptr @pthread_getspecific(i32) nounwind willreturn memory(read)
declare i32 @pthread_setspecific(i32, ptr)
declare i64 @pthread_self()
declare i32 @pthread_getattr_np(i64, ptr)
declare i32 @pthread_attr_getstack(ptr, ptr, ptr)
declare i32 @pthread_attr_destroy(ptr)
declare i32 @sched_yield()
declare i32 @madvise(ptr, i64, i32)
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
declare void @abort() noreturn
declare ptr @tsearch(ptr, ptr, ptr)
declare ptr @tfind(ptr, ptr, ptr)
declare ptr @tdelete(ptr, ptr, ptr)
declare void @tdestroy(ptr, ptr)

; The failure of a callback on a foreign thread, until a call ends with it: two integers and a number.
@stray_failure = private global ptr null

; Runs `entry` on `frame`, and returns 0 or the failure's number, with its integers in the frame.
define linkonce_odr i64 @pyopt_call(ptr %entry, ptr %frame) {
  %number = call i64 @run_call(ptr %entry, ptr %frame, i1 true)
  ret i64 %number
}

; On a thread that foreign code has started, a callback is a call of its own, and always returns.
define linkonce_odr void @pyopt_call_back(ptr %entry, ptr %frame) alwaysinline {
  %guard = call ptr @current_guard()
  %is_lost = icmp eq ptr %guard, null
  br i1 %is_lost, label %run, label %plain
plain:
  call void %entry(ptr %frame)
  ret void
run:
  %number = call i64 @run_call(ptr %entry, ptr %frame, i1 false)
  %has_failed = icmp ne i64 %number, 0
  br i1 %has_failed, label %report, label %done
report:
  %stray = call ptr @malloc(i64 24)
  call ptr @memmove(ptr %stray, ptr %frame, i64 16)
  %number.field = getelementptr i64, ptr %stray, i64 2
  store i64 %number, ptr %number.field
  %swap = cmpxchg ptr @stray_failure, ptr null, ptr %stray release monotonic
  %is_first = extractvalue { ptr, i1 } %swap, 1
  %unwanted = select i1 %is_first, ptr null, ptr %stray
  call void @free(ptr %unwanted)
  br label %done
done:
  ret void
}

; It comes before a failure of the call itself, which it may have caused.
define private void @take_stray_failure(ptr %call) {
  %stray = atomicrmw xchg ptr @stray_failure, ptr null acquire
  %is_none = icmp eq ptr %stray, null
  br i1 %is_none, label %done, label %take
take:
  %integers = getelementptr %pyopt.Call, ptr %call, i32 0, i32 2
  call ptr @memmove(ptr %integers, ptr %stray, i64 16)
  %number.field = getelementptr i64, ptr %stray, i64 2
  %number = load i64, ptr %number.field
  store i64 %number, ptr %call
  call void @free(ptr %stray)
  br label %done
done:
  ret void
}

define private i64 @run_call(ptr %entry, ptr %frame, i1 %is_for_host) {
  %call = alloca %pyopt.Call
  store %pyopt.Call zeroinitializer, ptr %call
  %frame.field = getelementptr %pyopt.Call, ptr %call, i32 0, i32 1
  store ptr %frame, ptr %frame.field
  call void @guarded(ptr %call, ptr %entry, ptr %frame, i64 0)
  %tasks = getelementptr %pyopt.Call, ptr %call, i32 0, i32 7
  br label %look
look:
  %running = load atomic i64, ptr %tasks acquire, align 8
  %is_alone = icmp eq i64 %running, 0
  br i1 %is_alone, label %alone, label %wait
wait:
  call i32 @sched_yield()
  br label %look
alone:
  br i1 %is_for_host, label %take, label %ended
take:
  call void @take_stray_failure(ptr %call)
  br label %ended
ended:
  %owners.field = getelementptr %pyopt.Call, ptr %call, i32 0, i32 8
  %owners = load ptr, ptr %owners.field
  call void @tdestroy(ptr %owners, ptr @keep)
  %number = load i64, ptr %call
  %tree = getelementptr %pyopt.Call, ptr %call, i32 0, i32 4
  %allocations = load ptr, ptr %tree
  %has_failed = icmp ne i64 %number, 0
  br i1 %has_failed, label %unwind, label %done
done:
  call void @tdestroy(ptr %allocations, ptr @keep)
  ret i64 0
unwind:
  %has_hook = icmp ne ptr @pyopt.before_freeing, null
  br i1 %has_hook, label %tell, label %clear
tell:
  call void @pyopt.before_freeing(ptr %frame)
  br label %clear
clear:
  %index = phi i64 [ 0, %unwind ], [ 0, %tell ], [ %next, %clear ]
  %slot = getelementptr %pyopt.Call, ptr %call, i32 0, i32 6, i64 %index
  %memory = load ptr, ptr %slot
  call void @free_unless_shared(ptr %memory)
  %next = add i64 %index, 1
  %is_more = icmp ult i64 %next, 32
  br i1 %is_more, label %clear, label %failed
failed:
  call void @tdestroy(ptr %allocations, ptr @free_unless_shared)
  %integers = getelementptr %pyopt.Call, ptr %call, i32 0, i32 2
  call ptr @memmove(ptr %frame, ptr %integers, i64 16)
  ret i64 %number
}

define private void @keep(ptr %memory) {
  ret void
}

define private void @free_unless_shared(ptr %record) {
  %is_shared = ptrtoint ptr %record to i1
  %memory = select i1 %is_shared, ptr null, ptr %record
  call void @free(ptr %memory)
  ret void
}

define private void @guarded(ptr %call, ptr %function, ptr %data, i64 %index) noinline {
  %guard = alloca %pyopt.Guard, align 16
  store ptr %call, ptr %guard
  %key = load i32, ptr @pyopt.guard_key
  %outer = call ptr @pthread_getspecific(i32 %key)
  %jump = getelementptr %pyopt.Guard, ptr %guard, i32 0, i32 1
  %status = call i32 @_setjmp(ptr %jump)
  %is_first = icmp eq i32 %status, 0
  br i1 %is_first, label %run, label %done
run:
  call i32 @pthread_setspecific(i32 %key, ptr %guard)
  call void %function(ptr %data, i64 %index)
  br label %done
done:
  call i32 @pthread_setspecific(i32 %key, ptr %outer)
  ret void
}

; Null outside a checked call.
define private ptr @current_guard() alwaysinline {
  %has_key = icmp ne ptr @pyopt.guard_key, null
  br i1 %has_key, label %ask, label %none
ask:
  %key = load i32, ptr @pyopt.guard_key
  %guard = call ptr @pthread_getspecific(i32 %key)
  ret ptr %guard
none:
  ret ptr null
}

define private ptr @current_call() alwaysinline {
  %guard = call ptr @current_guard()
  %is_lost = icmp eq ptr %guard, null
  br i1 %is_lost, label %none, label %known
known:
  %call = load ptr, ptr %guard
  ret ptr %call
none:
  ret ptr null
}

; Failures

define linkonce_odr void @pyopt_require(i1 %holds, i64 %number, i64 %a, i64 %b) alwaysinline {
  br i1 %holds, label %done, label %failed
failed:
  call void @fail(i64 %number, i64 %a, i64 %b)
  unreachable
done:
  ret void
}

; Of several threads that fail, the first is reported.
define private void @fail(i64 %number, i64 %a, i64 %b) cold noinline noreturn nounwind {
  %guard = call ptr @current_guard()
  %is_lost = icmp eq ptr %guard, null
  br i1 %is_lost, label %lost, label %report
lost:
  call void @abort()
  unreachable
report:
  %call = load ptr, ptr %guard
  %swap = cmpxchg ptr %call, i64 0, i64 %number monotonic monotonic
  %is_first = extractvalue { i64, i1 } %swap, 1
  br i1 %is_first, label %first, label %leave
first:
  %a.field = getelementptr %pyopt.Call, ptr %call, i32 0, i32 2
  %b.field = getelementptr %pyopt.Call, ptr %call, i32 0, i32 3
  store i64 %a, ptr %a.field
  store i64 %b, ptr %b.field
  br label %leave
leave:
  %jump = getelementptr %pyopt.Guard, ptr %guard, i32 0, i32 1
  call void @_longjmp(ptr %jump, i32 1)
  unreachable
}

; Whether another thread of this call has failed.
define private i1 @has_failed() {
  %call = call ptr @current_call()
  %is_lost = icmp eq ptr %call, null
  br i1 %is_lost, label %none, label %known
known:
  %number = load atomic i64, ptr %call monotonic, align 8
  %has_number = icmp ne i64 %number, 0
  ret i1 %has_number
none:
  ret i1 false
}

define private void @follow_failure() {
  %has_failed = call i1 @has_failed()
  %is_well = xor i1 %has_failed, true
  call void @pyopt_require(i1 %is_well, i64 0, i64 0, i64 0)
  ret void
}

; Runs a parallel loop through `pool`. A task that fails ends, and then so does the loop's caller.
define linkonce_odr void @pyopt_guard_tasks(ptr %pool, ptr %function, ptr %data, i64 %count) {
  %loop = alloca %pyopt.Loop
  %call = call ptr @current_call()
  %is_lost = icmp eq ptr %call, null
  br i1 %is_lost, label %plain, label %run
plain:
  call void %pool(ptr %function, ptr %data, i64 %count)
  ret void
run:
  %with.function = insertvalue %pyopt.Loop poison, ptr %function, 0
  %with.data = insertvalue %pyopt.Loop %with.function, ptr %data, 1
  %whole = insertvalue %pyopt.Loop %with.data, ptr %call, 2
  store %pyopt.Loop %whole, ptr %loop
  call void %pool(ptr @run_task, ptr %loop, i64 %count)
  call void @follow_failure()
  ret void
}

define private void @run_task(ptr %loop, i64 %index) {
  %whole = load %pyopt.Loop, ptr %loop
  %function = extractvalue %pyopt.Loop %whole, 0
  %data = extractvalue %pyopt.Loop %whole, 1
  %call = extractvalue %pyopt.Loop %whole, 2
  call void @guarded(ptr %call, ptr %function, ptr %data, i64 %index)
  ret void
}

; The heap. The attributes let LLVM remove an allocation that is not needed.

define linkonce_odr noalias ptr @pyopt_allocate(i64 %size, i64 %number) noinline nounwind
    allockind("alloc,uninitialized") allocsize(0) "alloc-family"="pyopt" {
  %some = call i64 @llvm.umax.i64(i64 %size, i64 1)
  %memory = call ptr @malloc(i64 %some)
  call void @pyopt_own(ptr %memory, i64 %size, i64 %number)
  %is_large = icmp uge i64 %size, 4194304
  br i1 %is_large, label %advise, label %done
advise: ; Huge pages, as NumPy asks for: a result that malloc maps afresh then takes few faults.
  %page = call ptr @llvm.ptrmask.p0.i64(ptr %memory, i64 -4096)
  call i32 @madvise(ptr %page, i64 %size, i32 14)
  br label %done
done:
  ret ptr %memory
}

define linkonce_odr void @pyopt_free(ptr allocptr %memory) noinline nounwind
    allockind("free") "alloc-family"="pyopt" {
  call void @pyopt_disown(ptr %memory)
  call void @free(ptr %memory)
  ret void
}

; Fails if `memory` is null. Otherwise a later failure frees it.
define linkonce_odr void @pyopt_own(ptr %memory, i64 %size, i64 %number) noinline {
  %exists = icmp ne ptr %memory, null
  call void @pyopt_require(i1 %exists, i64 %number, i64 %size, i64 0)
  call void @record(ptr %memory)
  ret void
}

define private void @record(ptr %memory) {
  call i1 @change_record(ptr %memory, ptr null, ptr %memory, ptr @tsearch)
  ret void
}

define linkonce_odr void @pyopt_disown(ptr %memory) noinline {
  %was_owned = call i1 @change_record(ptr %memory, ptr %memory, ptr null, ptr @tdelete)
  br i1 %was_owned, label %done, label %other
other:
  %shared = getelementptr i8, ptr %memory, i64 1
  call i1 @change_record(ptr %shared, ptr %shared, ptr null, ptr @tdelete)
  br label %done
done:
  ret void
}

; Something may now outlive the call and point to `memory`, so a failure leaves it allocated.
; Its record becomes the address plus 1.
define linkonce_odr void @pyopt_share(ptr %memory) noinline {
  %was_owned = call i1 @change_record(ptr %memory, ptr %memory, ptr null, ptr @tdelete)
  br i1 %was_owned, label %mark, label %done
mark:
  %shared = getelementptr i8, ptr %memory, i64 1
  call i1 @change_record(ptr %shared, ptr null, ptr %shared, ptr @tsearch)
  br label %done
done:
  ret void
}

; Whether this call has allocated `memory` and not freed it.
define linkonce_odr i1 @pyopt_is_allocated(ptr %memory) noinline {
  %is_owned = call i1 @change_record(ptr %memory, ptr %memory, ptr %memory, ptr @tfind)
  br i1 %is_owned, label %done, label %other
other:
  %shared = getelementptr i8, ptr %memory, i64 1
  %is_shared = call i1 @change_record(ptr %shared, ptr %shared, ptr %shared, ptr @tfind)
  ret i1 %is_shared
done:
  ret i1 true
}

; Changes the slot for `record` from `old` to `new`, or else applies `change` to the tree.
; Returns whether either succeeded, or true outside a call.
define private i1 @change_record(ptr %record, ptr %old, ptr %new, ptr %change) alwaysinline {
  %call = call ptr @current_call()
  %is_lost = icmp eq ptr %call, null
  br i1 %is_lost, label %done, label %try
try:
  %address = ptrtoint ptr %record to i64
  %mixed = mul i64 %address, -7046029254386353131
  %index = lshr i64 %mixed, 59
  %slot = getelementptr %pyopt.Call, ptr %call, i32 0, i32 6, i64 %index
  %swap = cmpxchg ptr %slot, ptr %old, ptr %new monotonic monotonic
  %is_swapped = extractvalue { ptr, i1 } %swap, 1
  br i1 %is_swapped, label %done, label %acquire
acquire:
  %lock = getelementptr %pyopt.Call, ptr %call, i32 0, i32 5
  %taken = atomicrmw xchg ptr %lock, i32 1 acquire
  %is_taken = icmp ne i32 %taken, 0
  br i1 %is_taken, label %wait, label %locked
wait:
  call i32 @sched_yield()
  br label %acquire
locked:
  %tree = getelementptr %pyopt.Call, ptr %call, i32 0, i32 4
  %node = call ptr %change(ptr %record, ptr %tree, ptr @compare_addresses)
  store atomic i32 0, ptr %lock release, align 4
  %is_found = icmp ne ptr %node, null
  ret i1 %is_found
done:
  ret i1 true
}

define private i32 @compare_addresses(ptr %left, ptr %right) {
  %a = ptrtoint ptr %left to i64
  %b = ptrtoint ptr %right to i64
  %order = call i32 @llvm.ucmp.i32.i64(i64 %a, i64 %b)
  ret i32 %order
}

; The stack

define linkonce_odr void @pyopt_need_stack(i64 %size, i64 %number) alwaysinline {
  %top = call ptr @llvm.stacksave.p0()
  %address = ptrtoint ptr %top to i64
  %limit = call i64 @stack_limit()
  %room = call i64 @llvm.usub.sat.i64(i64 %address, i64 %limit)
  %fits = icmp ult i64 %size, %room
  call void @pyopt_require(i1 %fits, i64 %number, i64 %size, i64 0)
  ret void
}

; Fails if an entry point is about to return `memory` from one of the frames that have ended.
define linkonce_odr void @pyopt_need_no_stack(ptr %memory, i64 %number) {
  %guard = call ptr @current_guard()
  %address = ptrtoint ptr %memory to i64
  %limit = call i64 @stack_limit()
  %is_below = icmp ult i64 %address, %limit
  %is_above = icmp ugt ptr %memory, %guard
  %is_unknown = icmp eq i64 %limit, 0
  %is_outside = or i1 %is_below, %is_above
  %holds = or i1 %is_outside, %is_unknown
  call void @pyopt_require(i1 %holds, i64 %number, i64 0, i64 0)
  ret void
}

; The lowest address that this thread's stack may reach. An eighth, or at most 256 KiB, is left for
; the frames that are not checked.
define private i64 @stack_limit() noinline nounwind willreturn memory(none) {
  %attributes = alloca [16 x i64]
  %start = alloca i64
  %length = alloca i64
  %key = load i32, ptr @pyopt.stack_key
  %known = call ptr @pthread_getspecific(i32 %key)
  %is_new = icmp eq ptr %known, null
  br i1 %is_new, label %ask, label %done
done:
  %same = ptrtoint ptr %known to i64
  ret i64 %same
ask:
  %thread = call i64 @pthread_self()
  %status = call i32 @pthread_getattr_np(i64 %thread, ptr %attributes)
  %is_told = icmp eq i32 %status, 0
  br i1 %is_told, label %told, label %done
told:
  call i32 @pthread_attr_getstack(ptr %attributes, ptr %start, ptr %length)
  call i32 @pthread_attr_destroy(ptr %attributes)
  %lowest = load i64, ptr %start
  %size = load i64, ptr %length
  %eighth = lshr i64 %size, 3
  %reserve = call i64 @llvm.umin.i64(i64 %eighth, i64 262144)
  %limit = add i64 %lowest, %reserve
  %stored = inttoptr i64 %limit to ptr
  call i32 @pthread_setspecific(i32 %key, ptr %stored)
  ret i64 %limit
}
