; The threads behind OpenMP's teams and async's tasks, and then behind optimised loops too. Their
; jobs may wait for each other, and may outlive the call that made them.

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_signal(ptr)
declare i32 @pthread_cond_broadcast(ptr)
declare i32 @getpid()
declare i32 @sched_getaffinity(i32, i64, ptr)
declare i32 @atexit(ptr)
declare i32 @puts(ptr)
declare ptr @calloc(i64, i64)

%Job = type { ptr, ptr, ptr } ; the next, a function and its argument
%Worker = type { ptr, i64 } ; the next, and a pthread_t

; The lock guards all that follows, and the objects of async.
@workers.lock = internal global [16 x i64] zeroinitializer
@workers.bell = internal global [16 x i64] zeroinitializer
@workers.first = internal global ptr null
@workers.end = internal global ptr @workers.first
@workers.all = internal global ptr null
@workers.process = internal global i32 0
; Threads without a job, less the jobs without a thread.
@workers.spare = internal global i64 0
; Threads that count against the limit of one for each core.
@workers.counted = internal global i64 0
; Jobs that run the tasks of optimised loops.
@workers.lent = internal global i64 0
@workers.is_closing = internal global i1 false

define internal i64 @workers.cores() {
  %set = alloca <16 x i64>
  store <16 x i64> zeroinitializer, ptr %set
  call i32 @sched_getaffinity(i32 0, i64 128, ptr %set)
  %words = load <16 x i64>, ptr %set
  %counts = call <16 x i64> @llvm.ctpop.v16i64(<16 x i64> %words)
  %sum = call i64 @llvm.vector.reduce.add.v16i64(<16 x i64> %counts)
  %cores = call i64 @llvm.umax.i64(i64 %sum, i64 1)
  ret i64 %cores
}

define internal void @workers.add(ptr %counter, i64 %amount) {
  %old = load i64, ptr %counter
  %new = add i64 %old, %amount
  store atomic i64 %new, ptr %counter monotonic, align 8
  ret void
}

; Takes the lock. A fork has none of its parent's threads.
define internal void @workers.enter() {
  call i32 @pthread_mutex_lock(ptr @workers.lock)
  %self = call i32 @getpid()
  %owner = load i32, ptr @workers.process
  %is_known = icmp eq i32 %self, %owner
  br i1 %is_known, label %done, label %reset
reset:
  store i32 %self, ptr @workers.process
  store ptr null, ptr @workers.all
  store i64 0, ptr @workers.spare
  store i64 0, ptr @workers.counted
  store i64 0, ptr @workers.lent
  store [16 x i64] zeroinitializer, ptr @workers.bell
  call i32 @atexit(ptr @workers.close)
  br label %done
done:
  ret void
}

; With the lock. Returns false if the system has no more threads to give.
define internal i1 @workers.start() {
  %worker = call ptr @malloc(i64 16)
  %thread = getelementptr %Worker, ptr %worker, i32 0, i32 1
  %status = call i32 @pthread_create(ptr %thread, ptr null, ptr @workers.serve, ptr null)
  %is_started = icmp eq i32 %status, 0
  br i1 %is_started, label %note, label %fail
note:
  %others = load ptr, ptr @workers.all
  store ptr %others, ptr %worker
  store ptr %worker, ptr @workers.all
  call void @workers.add(ptr @workers.spare, i64 1)
  call void @workers.add(ptr @workers.counted, i64 1)
  ret i1 true
fail:
  call void @free(ptr %worker)
  ret i1 false
}

; With the lock: starts a thread if a job has none and a core is free.
define internal void @workers.staff() {
  %spare = load i64, ptr @workers.spare
  %is_short = icmp slt i64 %spare, 0
  br i1 %is_short, label %weigh, label %done
weigh:
  %counted = load i64, ptr @workers.counted
  %cores = call i64 @workers.cores()
  %has_room = icmp slt i64 %counted, %cores
  br i1 %has_room, label %start, label %done
start:
  call i1 @workers.start()
  br label %done
done:
  ret void
}

; Ends a checked call with one of the runtime's own failures, or else the process.
define internal void @workers.give_up(i64 %number, ptr %complaint) noreturn {
  %call = call ptr @current_call()
  %is_checked = icmp ne ptr %call, null
  br i1 %is_checked, label %fail, label %complain
complain:
  call i32 @puts(ptr %complaint)
  call i32 @fflush(ptr null)
  br label %fail
fail:
  call void @fail(i64 %number, i64 0, i64 0)
  unreachable
}

define internal ptr @workers.job(ptr %function, ptr %argument) {
  %job = call ptr @malloc(i64 24)
  %called = insertvalue %Job zeroinitializer, ptr %function, 1
  %whole = insertvalue %Job %called, ptr %argument, 2
  store %Job %whole, ptr %job
  ret ptr %job
}

; With the lock, and at least one thread.
define internal void @workers.queue(ptr %job) {
  store ptr null, ptr %job
  %end = load ptr, ptr @workers.end
  store ptr %job, ptr %end
  store ptr %job, ptr @workers.end
  call void @workers.add(ptr @workers.spare, i64 -1)
  call void @workers.staff()
  call i32 @pthread_cond_signal(ptr @workers.bell)
  ret void
}

; With the lock. Queues a job only if it can have a thread of its own.
define internal i1 @workers.enlist(ptr %function, ptr %argument) {
  %spare = load i64, ptr @workers.spare
  %has_spare = icmp sgt i64 %spare, 0
  br i1 %has_spare, label %queue, label %start
start:
  %is_started = call i1 @workers.start()
  br i1 %is_started, label %queue, label %fail
queue:
  %job = call ptr @workers.job(ptr %function, ptr %argument)
  call void @workers.queue(ptr %job)
  ret i1 true
fail:
  ret i1 false
}

define internal ptr @workers.serve(ptr %unused) {
entry:
  call i32 @pthread_mutex_lock(ptr @workers.lock)
  br label %look
look:
  %job = load ptr, ptr @workers.first
  %is_none = icmp eq ptr %job, null
  br i1 %is_none, label %idle, label %take
take:
  %whole = load %Job, ptr %job
  %next = extractvalue %Job %whole, 0
  %function = extractvalue %Job %whole, 1
  %argument = extractvalue %Job %whole, 2
  store ptr %next, ptr @workers.first
  %was_last = icmp eq ptr %next, null
  %end = load ptr, ptr @workers.end
  %new_end = select i1 %was_last, ptr @workers.first, ptr %end
  store ptr %new_end, ptr @workers.end
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  call void @free(ptr %job)
  call void %function(ptr %argument)
  call i32 @pthread_mutex_lock(ptr @workers.lock)
  call void @workers.add(ptr @workers.spare, i64 1)
  br label %look
idle:
  %is_closing = load i1, ptr @workers.is_closing
  br i1 %is_closing, label %leave, label %sleep
sleep:
  call i32 @pthread_cond_wait(ptr @workers.bell, ptr @workers.lock)
  br label %look
leave:
  call void @workers.add(ptr @workers.spare, i64 -1)
  call void @workers.add(ptr @workers.counted, i64 -1)
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret ptr null
}

; Lets the jobs finish. The threads must not outlive their code.
define internal void @workers.close() {
entry:
  br label %next
next:
  call void @workers.enter()
  store i1 true, ptr @workers.is_closing
  call i32 @pthread_cond_broadcast(ptr @workers.bell)
  %worker = load ptr, ptr @workers.all
  %is_none = icmp eq ptr %worker, null
  br i1 %is_none, label %done, label %join
join:
  %whole = load %Worker, ptr %worker
  %others = extractvalue %Worker %whole, 0
  %thread = extractvalue %Worker %whole, 1
  store ptr %others, ptr @workers.all
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  call i32 @pthread_join(i64 %thread, ptr null)
  call void @free(ptr %worker)
  br label %next
done:
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret void
}
