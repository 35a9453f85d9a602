; As much of libomp as translated modules call. A team within a team has one thread.

declare i32 @pthread_once(ptr, ptr)
declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_key_delete(i32)
declare i32 @usleep(i32)
declare ptr @getenv(ptr)
declare i32 @atoi(ptr)

; With these, a team has libomp's threads. They still wait for each other here, where one can give up.
declare extern_weak void @pyopt.libomp.__kmpc_fork_call(ptr, i32, ptr, ...)
declare extern_weak i32 @pyopt.libomp.omp_get_num_threads()

; The counters of a team only grow. Each member knows how far they had come before its construct, so
; none has to be reset while a slower member is still in an earlier one.
; Size, members so far, members done, arrivals at barriers, chunks taken, ordered iterations done,
; the function, its %Variables, the variable that is being copied, and the checked call, if any.
%Team = type { i64, i64, i64, i64, i64, i64, ptr, ptr, ptr, ptr }
; 0 team, 1 number, 2 arrivals due, 3 chunks before this construct, 4 threads asked for,
; 5 iterations, 6 chunk size, 7 next static chunk or -1, 8 ordered iterations due, 9 this one's turn,
; 10 the innermost lock held, whose second word is the one around it, 11 a loop's start, 12 its step.
%Member = type { ptr, i64, i64, i64, i64, i64, i64, i64, i64, i64, ptr, i64, i64 }
; What a region shares. Each field is passed as an argument, and a function ignores those past its own.
%Eight = type { ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr }
%Variables = type { %Eight, %Eight, %Eight, %Eight, %Eight, %Eight, %Eight, %Eight }

@omp.once = internal global i32 0
@omp.key = internal global i32 0
@omp.threads = internal global i64 0
@omp.variable = internal constant [16 x i8] c"OMP_NUM_THREADS\00"

define internal void @omp.set_up() {
  call i32 @pthread_key_create(ptr @omp.key, ptr @free)
  call i32 @atexit(ptr @omp.close)
  %text = call ptr @getenv(ptr @omp.variable)
  %is_unset = icmp eq ptr %text, null
  %read = select i1 %is_unset, ptr @omp.variable, ptr %text ; whose name is no number
  %given = call i32 @atoi(ptr %read)
  %wide = sext i32 %given to i64
  %is_given = icmp sgt i64 %wide, 0
  %cores = call i64 @workers.cores()
  %threads = select i1 %is_given, i64 %wide, i64 %cores
  store i64 %threads, ptr @omp.threads
  ret void
}

define internal void @omp.close() {
  %key = load i32, ptr @omp.key
  call i32 @pthread_key_delete(i32 %key)
  ret void
}

; A field of this thread's %Member. Outside parallel regions it is alone in a team with no function.
define internal ptr @omp.own(i64 %field) {
entry:
  call i32 @pthread_once(ptr @omp.once, ptr @omp.set_up)
  %key = load i32, ptr @omp.key
  %known = call ptr @pthread_getspecific(i32 %key)
  %is_new = icmp eq ptr %known, null
  br i1 %is_new, label %create, label %done
create:
  %new = call ptr @calloc(i64 23, i64 8)
  %team = getelementptr %Member, ptr %new, i32 1
  store ptr %team, ptr %new
  store i64 1, ptr %team
  call i32 @pthread_setspecific(i32 %key, ptr %new)
  br label %done
done:
  %member = phi ptr [ %known, %entry ], [ %new, %create ]
  %slot = getelementptr i64, ptr %member, i64 %field
  ret ptr %slot
}

define internal i64 @omp.get(i64 %field) {
  %slot = call ptr @omp.own(i64 %field)
  %value = load i64, ptr %slot
  ret i64 %value
}

define internal void @omp.set(i64 %field, i64 %value) {
  %slot = call ptr @omp.own(i64 %field)
  store i64 %value, ptr %slot
  ret void
}

; A field of this thread's %Team.
define internal ptr @omp.shared(i64 %field) {
  %member = call ptr @omp.own(i64 0)
  %team = load ptr, ptr %member
  %slot = getelementptr i64, ptr %team, i64 %field
  ret ptr %slot
}

define internal i64 @omp.size() {
  %slot = call ptr @omp.shared(i64 0)
  %size = load atomic i64, ptr %slot monotonic, align 8
  ret i64 %size
}

; Gives the core away, and after many tries sleeps.
define internal i64 @omp.pause(i64 %tries) {
  %next = add i64 %tries, 1
  %is_long = icmp ugt i64 %tries, 2000
  br i1 %is_long, label %sleep, label %yield
yield:
  call i32 @sched_yield()
  ret i64 %next
sleep:
  call i32 @usleep(i32 100)
  ret i64 %next
}

; A member that has failed never arrives, so one that `may_leave` then follows it.
define internal void @omp.wait(ptr %counter, i64 %due, i1 %may_leave) {
entry:
  br label %look
look:
  %tries = phi i64 [ 0, %entry ], [ %more, %pause ]
  %count = load atomic i64, ptr %counter acquire, align 8
  %is_early = icmp ult i64 %count, %due
  br i1 %is_early, label %early, label %done
early:
  br i1 %may_leave, label %follow, label %pause
follow:
  call void @follow_failure()
  br label %pause
pause:
  %more = call i64 @omp.pause(i64 %tries)
  br label %look
done:
  ret void
}

; `thread` is the number by which libomp knows this one.
define internal void @omp.run(ptr %team, i64 %number, i64 %thread) {
  %member = alloca %Member
  %joined = insertvalue %Member zeroinitializer, ptr %team, 0
  %numbered = insertvalue %Member %joined, i64 %number, 1
  store %Member %numbered, ptr %member
  %key = load i32, ptr @omp.key
  %outer = call ptr @pthread_getspecific(i32 %key)
  call i32 @pthread_setspecific(i32 %key, ptr %member)
  %call_slot = getelementptr %Team, ptr %team, i32 0, i32 9
  %call = load ptr, ptr %call_slot
  %is_checked = icmp ne ptr %call, null
  br i1 %is_checked, label %checked, label %plain
plain:
  call void @omp.work(ptr %team, i64 %thread)
  br label %leave
checked:
  call void @guarded(ptr %call, ptr @omp.work, ptr %team, i64 %thread)
  br label %look
look: ; for the locks that a failure has left held
  %held = getelementptr %Member, ptr %member, i32 0, i32 10
  %lock = load ptr, ptr %held
  %is_none = icmp eq ptr %lock, null
  br i1 %is_none, label %leave, label %unlock
unlock:
  call void @__kmpc_end_critical(ptr null, i32 0, ptr %lock)
  br label %look
leave:
  call i32 @pthread_setspecific(i32 %key, ptr %outer)
  %done = getelementptr %Team, ptr %team, i32 0, i32 2
  atomicrmw add ptr %done, i64 1 release
  ret void
}

define internal void @omp.work(ptr %team, i64 %thread) {
  %thread_slot = alloca i32
  %narrow = trunc i64 %thread to i32
  store i32 %narrow, ptr %thread_slot
  %number_slot = call ptr @omp.own(i64 1)
  %function_slot = getelementptr %Team, ptr %team, i32 0, i32 6
  %variables_slot = getelementptr %Team, ptr %team, i32 0, i32 7
  %function = load ptr, ptr %function_slot
  %address = load ptr, ptr %variables_slot
  %variables = load %Variables, ptr %address
  call void %function(ptr %thread_slot, ptr %number_slot, %Variables %variables)
  ret void
}

define internal void @omp.join(ptr %team) {
  %members = getelementptr %Team, ptr %team, i32 0, i32 1
  %number = atomicrmw add ptr %members, i64 1 monotonic
  call void @omp.run(ptr %team, i64 %number, i64 0)
  ret void
}

define internal void @omp.join_borrowed(ptr %thread_slot, ptr %number_slot, ptr %team) {
  %size = call i32 @pyopt.libomp.omp_get_num_threads()
  %wide_size = sext i32 %size to i64
  store atomic i64 %wide_size, ptr %team monotonic, align 8
  %number = load i32, ptr %number_slot
  %wide_number = sext i32 %number to i64
  %thread = load i32, ptr %thread_slot
  %wide_thread = sext i32 %thread to i64
  call void @omp.run(ptr %team, i64 %wide_number, i64 %wide_thread)
  ret void
}

; The first variables are named, since on AArch64 `va_arg` finds only those that are on the stack.
define linkonce void @__kmpc_fork_call(ptr %place, i32 %count, ptr %function, ptr %a, ptr %b, ptr %c, ptr %d, ptr %e, ...) {
entry:
  %team = alloca %Team
  %list = alloca [4 x ptr]
  %variables = alloca %Variables
  %with.a = insertvalue %Variables zeroinitializer, ptr %a, 0, 0
  %with.b = insertvalue %Variables %with.a, ptr %b, 0, 1
  %with.c = insertvalue %Variables %with.b, ptr %c, 0, 2
  %with.d = insertvalue %Variables %with.c, ptr %d, 0, 3
  %with.e = insertvalue %Variables %with.d, ptr %e, 0, 4
  store %Variables %with.e, ptr %variables
  call void @llvm.va_start.p0(ptr %list)
  %fits = icmp ule i32 %count, 64
  br i1 %fits, label %look, label %refuse
refuse:
  call void @workers.give_up(i64 -2, ptr @omp.complaint)
  unreachable
look:
  %index = phi i32 [ 5, %entry ], [ %following, %copy ]
  %is_left = icmp ult i32 %index, %count
  br i1 %is_left, label %copy, label %form
copy:
  %variable = va_arg ptr %list, ptr
  %slot = getelementptr ptr, ptr %variables, i32 %index
  store ptr %variable, ptr %slot
  %following = add i32 %index, 1
  br label %look
form:
  call void @llvm.va_end.p0(ptr %list)
  %asked = call i64 @omp.get(i64 4)
  call void @omp.set(i64 4, i64 0)
  %usual = load i64, ptr @omp.threads
  %has_asked = icmp sgt i64 %asked, 0
  %wanted = select i1 %has_asked, i64 %asked, i64 %usual
  %outer_slot = call ptr @omp.shared(i64 6)
  %outer = load ptr, ptr %outer_slot
  %is_nested = icmp ne ptr %outer, null
  %allowed = call i64 @llvm.smin.i64(i64 %wanted, i64 1024)
  %size = select i1 %is_nested, i64 1, i64 %allowed
  %sized = insertvalue %Team { i64 0, i64 1, i64 0, i64 0, i64 0, i64 0, ptr null, ptr null, ptr null, ptr null }, i64 %size, 0
  %called = insertvalue %Team %sized, ptr %function, 6
  %given = insertvalue %Team %called, ptr %variables, 7
  %call = call ptr @current_call()
  %whole = insertvalue %Team %given, ptr %call, 9
  store %Team %whole, ptr %team
  %has_libomp = icmp ne ptr @pyopt.libomp.__kmpc_fork_call, null
  br i1 %has_libomp, label %borrow, label %gather
borrow:
  call void (ptr, i32, ptr, ...) @pyopt.libomp.__kmpc_fork_call(ptr %place, i32 1, ptr @omp.join_borrowed, ptr %team)
  call void @follow_failure()
  ret void
gather: ; No member starts before the lock is given up, and the team's size is known.
  call void @workers.enter()
  br label %next
next:
  %started = phi i64 [ 1, %gather ], [ %more, %start ]
  %is_short = icmp slt i64 %started, %size
  br i1 %is_short, label %start, label %work
start:
  %has_joined = call i1 @workers.enlist(ptr @omp.join, ptr %team)
  %more = add i64 %started, 1
  br i1 %has_joined, label %next, label %work
work:
  store i64 %started, ptr %team
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  call void @omp.run(ptr %team, i64 0, i64 0)
  %done = getelementptr %Team, ptr %team, i32 0, i32 2
  call void @omp.wait(ptr %done, i64 %started, i1 false)
  call void @follow_failure()
  ret void
}

@omp.complaint = internal constant [61 x i8] c"error: this parallel region needs libomp, from --shared-libs\00"

define linkonce i32 @__kmpc_global_thread_num(ptr %place) {
  ret i32 0 ; the functions here ask the thread itself
}

define linkonce void @__kmpc_push_num_threads(ptr %place, i32 %thread, i32 %count) {
  %wide = sext i32 %count to i64
  call void @omp.set(i64 4, i64 %wide)
  ret void
}

define linkonce void @__kmpc_barrier(ptr %place, i32 %thread) {
  %size = call i64 @omp.size()
  %before = call i64 @omp.get(i64 2)
  %due = add i64 %before, %size
  call void @omp.set(i64 2, i64 %due)
  %arrivals = call ptr @omp.shared(i64 3)
  atomicrmw add ptr %arrivals, i64 1 acq_rel
  call void @omp.wait(ptr %arrivals, i64 %due, i1 true)
  ret void
}

define linkonce void @__kmpc_critical(ptr %place, i32 %thread, ptr %lock) {
entry:
  br label %try
try:
  %tries = phi i64 [ 0, %entry ], [ %more, %pause ]
  %holder = atomicrmw xchg ptr %lock, i32 1 acquire
  %is_held = icmp ne i32 %holder, 0
  br i1 %is_held, label %pause, label %done
pause:
  %more = call i64 @omp.pause(i64 %tries)
  br label %try
done:
  %held = call ptr @omp.own(i64 10)
  %outer = load ptr, ptr %held
  %link = getelementptr i64, ptr %lock, i64 1
  store ptr %outer, ptr %link, align 4
  store ptr %lock, ptr %held
  ret void
}

define linkonce void @__kmpc_end_critical(ptr %place, i32 %thread, ptr %lock) {
  %held = call ptr @omp.own(i64 10)
  %link = getelementptr i64, ptr %lock, i64 1
  %outer = load ptr, ptr %link, align 4
  store ptr %outer, ptr %held
  store atomic i32 0, ptr %lock release, align 4
  ret void
}

define linkonce i32 @__kmpc_masked(ptr %place, i32 %thread, i32 %chosen) {
  %number = call i32 @omp_get_thread_num()
  %is_chosen = icmp eq i32 %number, %chosen
  %answer = zext i1 %is_chosen to i32
  ret i32 %answer
}

define linkonce i32 @__kmpc_single(ptr %place, i32 %thread) {
  %before = call i64 @omp.get(i64 3)
  %after = add i64 %before, 1
  call void @omp.set(i64 3, i64 %after)
  %taken = call ptr @omp.shared(i64 4)
  %swap = cmpxchg ptr %taken, i64 %before, i64 %after monotonic monotonic
  %is_first = extractvalue { i64, i1 } %swap, 1
  %answer = zext i1 %is_first to i32
  ret i32 %answer
}

define linkonce void @__kmpc_copyprivate(ptr %place, i32 %thread, i64 %size, ptr %own, ptr %copy, i32 %has_value) {
entry:
  %slot = call ptr @omp.shared(i64 8)
  %is_source = icmp ne i32 %has_value, 0
  br i1 %is_source, label %offer, label %take
offer:
  store ptr %own, ptr %slot
  call void @__kmpc_barrier(ptr %place, i32 %thread)
  br label %done
take:
  call void @__kmpc_barrier(ptr %place, i32 %thread)
  %source = load ptr, ptr %slot
  call void %copy(ptr %own, ptr %source)
  br label %done
done:
  call void @__kmpc_barrier(ptr %place, i32 %thread)
  ret void
}

; The loop includes `last`. Only dynamic (35) and guided (36) chunks go to whoever is
; free; with those and static chunks (33) the size is given. 32 more means ordered.
define linkonce void @__kmpc_dispatch_init_8u(ptr %place, i32 %thread, i32 %schedule, i64 %first, i64 %last, i64 %step, i64 %chunk) {
  %falls = icmp slt i64 %step, 0
  %low = select i1 %falls, i64 %last, i64 %first
  %high = select i1 %falls, i64 %first, i64 %last
  %span = sub i64 %high, %low
  %stride = call i64 @llvm.abs.i64(i64 %step, i1 false)
  %steps = udiv i64 %span, %stride
  %some = add i64 %steps, 1
  %is_empty = icmp ult i64 %high, %low
  %count = select i1 %is_empty, i64 0, i64 %some
  call void @omp.set(i64 11, i64 %first)
  call void @omp.set(i64 12, i64 %step)
  %kind = and i32 %schedule, 31
  %is_dynamic = icmp eq i32 %kind, 3
  %is_guided = icmp eq i32 %kind, 4
  %is_chunked = icmp eq i32 %kind, 1
  %is_on_demand = or i1 %is_dynamic, %is_guided
  %is_given = or i1 %is_on_demand, %is_chunked
  %size = call i64 @omp.size()
  %padded = add i64 %count, %size
  %rounded = sub i64 %padded, 1
  %even = udiv i64 %rounded, %size
  %chosen = select i1 %is_given, i64 %chunk, i64 %even
  %length = call i64 @llvm.smax.i64(i64 %chosen, i64 1)
  %number = call i64 @omp.get(i64 1)
  %next = select i1 %is_on_demand, i64 -1, i64 %number
  call void @omp.set(i64 5, i64 %count)
  call void @omp.set(i64 6, i64 %length)
  call void @omp.set(i64 7, i64 %next)
  %ordered_bit = and i32 %schedule, 64
  %is_ordered = icmp ne i32 %ordered_bit, 0
  %turns = select i1 %is_ordered, i64 %count, i64 0
  %due = call ptr @omp.own(i64 8)
  call void @workers.add(ptr %due, i64 %turns)
  ret void
}

define linkonce i32 @__kmpc_dispatch_next_8u(ptr %place, i32 %thread, ptr %is_last, ptr %low, ptr %high, ptr %stride) {
entry:
  %count = call i64 @omp.get(i64 5)
  %length = call i64 @omp.get(i64 6)
  %own = call i64 @omp.get(i64 7)
  %before = call i64 @omp.get(i64 3)
  %taken = call ptr @omp.shared(i64 4)
  %padded = add i64 %count, %length
  %rounded = sub i64 %padded, 1
  %chunks = udiv i64 %rounded, %length
  %after = add i64 %before, %chunks
  %is_static = icmp sge i64 %own, 0
  br i1 %is_static, label %static, label %look
static:
  %size = call i64 @omp.size()
  %following = add i64 %own, %size
  call void @omp.set(i64 7, i64 %following)
  %has_own = icmp ult i64 %own, %chunks
  br i1 %has_own, label %give, label %none
look:
  %ticket = load atomic i64, ptr %taken monotonic, align 8
  %is_left = icmp ult i64 %ticket, %after
  br i1 %is_left, label %take, label %exhausted
take:
  %next = add i64 %ticket, 1
  %swap = cmpxchg ptr %taken, i64 %ticket, i64 %next monotonic monotonic
  %is_ours = extractvalue { i64, i1 } %swap, 1
  %drawn = sub i64 %ticket, %before
  br i1 %is_ours, label %give, label %look
give:
  %chunk = phi i64 [ %own, %static ], [ %drawn, %take ]
  %skipped = mul i64 %chunk, %length
  %full = add i64 %skipped, %length
  %covered = call i64 @llvm.umin.i64(i64 %full, i64 %count)
  %start = call i64 @omp.get(i64 11)
  %step = call i64 @omp.get(i64 12)
  %to.first = mul i64 %skipped, %step
  %first = add i64 %start, %to.first
  %steps = sub i64 %covered, 1
  %to.last = mul i64 %steps, %step
  %last = add i64 %start, %to.last
  %ends = icmp eq i64 %covered, %count
  %flag = zext i1 %ends to i32
  store i32 %flag, ptr %is_last
  store i64 %first, ptr %low
  store i64 %last, ptr %high
  store i64 %step, ptr %stride
  %due = call i64 @omp.get(i64 8)
  %earlier = sub i64 %due, %count
  %turn = add i64 %earlier, %skipped
  call void @omp.set(i64 9, i64 %turn)
  ret i32 1
exhausted:
  call void @omp.set(i64 3, i64 %after)
  br label %none
none:
  ret i32 0
}

define linkonce void @__kmpc_ordered(ptr %place, i32 %thread) {
  %turn = call i64 @omp.get(i64 9)
  %done = call ptr @omp.shared(i64 5)
  call void @omp.wait(ptr %done, i64 %turn, i1 true)
  ret void
}

; Ends an iteration of an ordered loop.
define linkonce void @__kmpc_dispatch_fini_8u(ptr %place, i32 %thread) {
  call void @__kmpc_ordered(ptr %place, i32 %thread)
  %turn = call ptr @omp.own(i64 9)
  call void @workers.add(ptr %turn, i64 1)
  %done = call ptr @omp.shared(i64 5)
  atomicrmw add ptr %done, i64 1 release
  ret void
}

define linkonce void @__kmpc_end_ordered(ptr %place, i32 %thread) {
  ret void
}

define linkonce void @__kmpc_end_single(ptr %place, i32 %thread) {
  ret void
}

define linkonce void @__kmpc_end_masked(ptr %place, i32 %thread) {
  ret void
}

define linkonce void @__kmpc_push_proc_bind(ptr %place, i32 %thread, i32 %binding) {
  ret void
}

define linkonce i32 @omp_get_thread_num() {
  %number = call i64 @omp.get(i64 1)
  %narrow = trunc i64 %number to i32
  ret i32 %narrow
}

define linkonce i32 @omp_get_num_threads() {
  %size = call i64 @omp.size()
  %narrow = trunc i64 %size to i32
  ret i32 %narrow
}
