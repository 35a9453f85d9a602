; In a module that has workers, the pool of --optimize borrows those, and starts no threads itself.

declare i64 @pyopt_pool.work()
declare i64 @pyopt_pool.pause(i64)

; Replaces the pool's own: sees that a worker looks for each of %count tasks but the caller's.
define void @pyopt_pool.grow(i64 %count) {
entry:
  call void @workers.enter()
  br label %weigh
weigh:
  %lent = load i64, ptr @workers.lent
  %more = add i64 %lent, 1
  %is_short = icmp slt i64 %more, %count
  br i1 %is_short, label %lend, label %done
lend:
  %is_lent = call i1 @workers.enlist(ptr @workers.help, ptr null)
  br i1 %is_lent, label %note, label %done
note:
  store i64 %more, ptr @workers.lent
  br label %weigh
done:
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret void
}

; Runs the pool's tasks until there have been none for a while, or another job lacks a thread.
define internal void @workers.help(ptr %unused) {
entry:
  br label %look
look:
  %tries = phi i64 [ 0, %entry ], [ 0, %look ], [ %more, %idle ]
  %ran = call i64 @pyopt_pool.work()
  %was_busy = icmp sgt i64 %ran, 0
  br i1 %was_busy, label %look, label %idle
idle:
  %more = call i64 @pyopt_pool.pause(i64 %tries)
  %is_early = icmp slt i64 %more, 65536
  %spare = load atomic i64, ptr @workers.spare monotonic, align 8
  %is_spare = icmp sge i64 %spare, 0
  %stays = and i1 %is_early, %is_spare
  br i1 %stays, label %look, label %leave
leave:
  call void @workers.enter()
  call void @workers.add(ptr @workers.lent, i64 -1)
  call i32 @pthread_mutex_unlock(ptr @workers.lock)
  ret void
}
