; The runtime of the async dialect. Tokens, values and groups are one kind of object, which is ready
; when nothing is pending. A checked call records them, and the jobs that wait, to free on a failure.

; References, pending, failed, members so far, jobs that wait, and the storage of a value.
%Future = type { i64, i64, i64, i64, ptr, ptr }

@async.bell = internal global [16 x i64] zeroinitializer
@async.complaint = internal constant [29 x i8] c"error: cannot start a thread\00"

define internal ptr @async.create(i64 %references, i64 %pending) {
  %future = call ptr @calloc(i64 1, i64 48)
  call void @record(ptr %future)
  store i64 %references, ptr %future
  %slot = getelementptr %Future, ptr %future, i32 0, i32 1
  store i64 %pending, ptr %slot
  ret ptr %future
}

; Tokens and values have a second reference until they are ready.
define linkonce ptr @mlirAsyncRuntimeCreateToken() {
  %token = call ptr @async.create(i64 2, i64 1)
  ret ptr %token
}

; The storage may hold a vector, whose alignment is at most the lowest bit of its size.
define linkonce ptr @mlirAsyncRuntimeCreateValue(i64 %size) {
  %value = call ptr @async.create(i64 2, i64 1)
  %slot = getelementptr %Future, ptr %value, i32 0, i32 5
  %negated = sub i64 0, %size
  %lowest = and i64 %size, %negated
  %alignment = call i64 @llvm.umax.i64(i64 %lowest, i64 16)
  call i32 @posix_memalign(ptr %slot, i64 %alignment, i64 %size)
  %storage = load ptr, ptr %slot
  call void @record(ptr %storage)
  ret ptr %value
}

define linkonce ptr @mlirAsyncRuntimeCreateGroup(i64 %size) {
  %group = call ptr @async.create(i64 1, i64 %size)
  ret ptr %group
}

define linkonce ptr @mlirAsyncRuntimeGetValueStorage(ptr %value) {
  %slot = getelementptr %Future, ptr %value, i32 0, i32 5
  %storage = load ptr, ptr %slot
  ret ptr %storage
}

define linkonce void @mlirAsyncRuntimeAddRef(ptr %future, i64 %count) {
  atomicrmw add ptr %future, i64 %count monotonic
  ret void
}

define linkonce void @mlirAsyncRuntimeDropRef(ptr %future, i64 %count) {
  %before = atomicrmw sub ptr %future, i64 %count acq_rel
  %was_last = icmp eq i64 %before, %count
  br i1 %was_last, label %free, label %done
free:
  %storage = call ptr @mlirAsyncRuntimeGetValueStorage(ptr %future)
  call void @pyopt_free(ptr %storage)
  call void @pyopt_free(ptr %future)
  br label %done
done:
  ret void
}

define internal i1 @async.has_failed(ptr %future) {
  %slot = getelementptr %Future, ptr %future, i32 0, i32 2
  %failures = load atomic i64, ptr %slot acquire, align 8
  %has_failed = icmp ne i64 %failures, 0
  ret i1 %has_failed
}

; With the lock.
define internal i1 @async.is_ready(ptr %future) {
  %slot = getelementptr %Future, ptr %future, i32 0, i32 1
  %pending = load i64, ptr %slot
  %is_ready = icmp sle i64 %pending, 0
  ret i1 %is_ready
}

; With the lock. A job of a checked call runs as a part of it, and has the call for its link.
define internal void @async.queue(ptr %job) {
  %call = call ptr @current_call()
  %is_checked = icmp ne ptr %call, null
  br i1 %is_checked, label %checked, label %plain
plain:
  call void @workers.queue(ptr %job)
  ret void
checked:
  %tasks = getelementptr %pyopt.Call, ptr %call, i32 0, i32 7
  atomicrmw add ptr %tasks, i64 1 monotonic
  store ptr %call, ptr %job
  %outer = call ptr @workers.job(ptr @async.run_checked, ptr %job)
  call void @workers.queue(ptr %outer)
  ret void
}

define internal void @async.run_checked(ptr %job) {
  %whole = load %Job, ptr %job
  %call = extractvalue %Job %whole, 0
  %function = extractvalue %Job %whole, 1
  %argument = extractvalue %Job %whole, 2
  call void @free(ptr %job)
  call void @guarded(ptr %call, ptr %function, ptr %argument, i64 0)
  call void @workers.enter()
  call i32 @pthread_cond_broadcast(ptr @async.bell) ; after a failure, nothing else would ring
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  %tasks = getelementptr %pyopt.Call, ptr %call, i32 0, i32 7
  atomicrmw sub ptr %tasks, i64 1 release
  ret void
}

; One thing fewer is pending, and its reference goes.
define internal void @async.settle(ptr %future, i1 %has_failed) {
entry:
  %pending = getelementptr %Future, ptr %future, i32 0, i32 1
  %failures = getelementptr %Future, ptr %future, i32 0, i32 2
  %waiting = getelementptr %Future, ptr %future, i32 0, i32 4
  %failure = zext i1 %has_failed to i64
  atomicrmw add ptr %failures, i64 %failure release
  call void @workers.enter()
  call void @workers.add(ptr %pending, i64 -1)
  %is_ready = call i1 @async.is_ready(ptr %future)
  br i1 %is_ready, label %next, label %done
next:
  %job = load ptr, ptr %waiting
  %is_none = icmp eq ptr %job, null
  br i1 %is_none, label %ring, label %release
release:
  %others = load ptr, ptr %job
  store ptr %others, ptr %waiting
  call void @pyopt_disown(ptr %job)
  call void @async.queue(ptr %job)
  br label %next
ring:
  call i32 @pthread_cond_broadcast(ptr @async.bell)
  br label %done
done:
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  call void @mlirAsyncRuntimeDropRef(ptr %future, i64 1)
  ret void
}

; A thread that blocks leaves its core to another, or the tasks that it waits for might never run.
define internal void @async.await(ptr %future) {
entry:
  call void @workers.enter()
  call void @workers.add(ptr @workers.counted, i64 -1)
  br label %look
look:
  %is_ready = call i1 @async.is_ready(ptr %future)
  %has_failed = call i1 @has_failed()
  %is_over = or i1 %is_ready, %has_failed
  br i1 %is_over, label %done, label %sleep
sleep:
  call void @workers.staff()
  call i32 @pthread_cond_wait(ptr @async.bell, ptr @workers.lock)
  br label %look
done:
  call void @workers.add(ptr @workers.counted, i64 1)
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  call void @follow_failure()
  ret void
}

; Takes the lock, to queue a job that only another thread can run.
define internal void @async.enter() {
  call void @workers.enter()
  %any = load ptr, ptr @workers.all
  %is_alone = icmp eq ptr %any, null
  br i1 %is_alone, label %start, label %done
start:
  %is_started = call i1 @workers.start()
  br i1 %is_started, label %done, label %fail
fail:
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  call void @workers.give_up(i64 -1, ptr @async.complaint)
  unreachable
done:
  ret void
}

define internal void @async.then(ptr %future, ptr %argument, ptr %function) {
  call void @async.enter()
  %job = call ptr @workers.job(ptr %function, ptr %argument)
  %is_ready = call i1 @async.is_ready(ptr %future)
  br i1 %is_ready, label %now, label %later
now:
  call void @async.queue(ptr %job)
  br label %done
later:
  %waiting = getelementptr %Future, ptr %future, i32 0, i32 4
  %others = load ptr, ptr %waiting
  store ptr %others, ptr %job
  store ptr %job, ptr %waiting
  call void @record(ptr %job)
  br label %done
done:
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret void
}

define linkonce void @mlirAsyncRuntimeExecute(ptr %handle, ptr %resume) {
  call void @async.enter()
  %job = call ptr @workers.job(ptr %resume, ptr %handle)
  call void @async.queue(ptr %job)
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret void
}

define linkonce i64 @mlirAsyncRuntimeAddTokenToGroup(ptr %token, ptr %group) {
  %members = getelementptr %Future, ptr %group, i32 0, i32 3
  %rank = atomicrmw add ptr %members, i64 1 monotonic
  call void @mlirAsyncRuntimeAddRef(ptr %token, i64 1)
  call void @mlirAsyncRuntimeAddRef(ptr %group, i64 1)
  %pair = call ptr @malloc(i64 16)
  call void @record(ptr %pair)
  %second = getelementptr ptr, ptr %pair, i32 1
  store ptr %token, ptr %pair
  store ptr %group, ptr %second
  call void @async.then(ptr %token, ptr %pair, ptr @async.report)
  ret i64 %rank
}

; Tells a group that a member is ready.
define internal void @async.report(ptr %pair) {
  %second = getelementptr ptr, ptr %pair, i32 1
  %token = load ptr, ptr %pair
  %group = load ptr, ptr %second
  %has_failed = call i1 @async.has_failed(ptr %token)
  call void @pyopt_free(ptr %pair)
  call void @mlirAsyncRuntimeDropRef(ptr %token, i64 1)
  call void @async.settle(ptr %group, i1 %has_failed)
  ret void
}

define linkonce i64 @mlirAsyncRuntimGetNumWorkerThreads() {
  %cores = call i64 @workers.cores()
  ret i64 %cores
}

; Buffers that tasks use. A tree has the address of each once for every owner but the first.

@async.owners = internal global ptr null

; A checked call has a tree of its own, since its tasks may never reach their ends.
define internal ptr @async.owner_tree() {
  %call = call ptr @current_call()
  %is_checked = icmp ne ptr %call, null
  %own = getelementptr %pyopt.Call, ptr %call, i32 0, i32 8
  %tree = select i1 %is_checked, ptr %own, ptr @async.owners
  ret ptr %tree
}

define linkonce void @pyopt_async_retain(ptr %memory) {
  %tree = call ptr @async.owner_tree()
  call i32 @pthread_mutex_lock(ptr @workers.lock)
  call ptr @tsearch(ptr %memory, ptr %tree, ptr @async.compare_unequal)
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret void
}

define linkonce void @pyopt_async_release(ptr %memory) {
  %tree = call ptr @async.owner_tree()
  call i32 @pthread_mutex_lock(ptr @workers.lock)
  %node = call ptr @tdelete(ptr %memory, ptr %tree, ptr @compare_addresses)
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  %was_last = icmp eq ptr %node, null
  br i1 %was_last, label %free, label %done
free:
  call void @pyopt_free(ptr %memory)
  br label %done
done:
  ret void
}

; Has tsearch add an address again, after its equals.
define internal i32 @async.compare_unequal(ptr %left, ptr %right) {
  %order = call i32 @compare_addresses(ptr %left, ptr %right)
  %odd = or i32 %order, 1
  ret i32 %odd
}
