// A pool of threads that wait between loops. It needs only pthreads.
//
// One caller at a time has the pool; another runs all of its own tasks. The caller takes tasks just
// as the threads do, so a loop ends even if no thread could be started.

llvm.func @pthread_create(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
llvm.func @pthread_join(i64, !llvm.ptr) -> i32
llvm.func @pthread_mutex_init(!llvm.ptr, !llvm.ptr) -> i32
llvm.func @pthread_mutex_lock(!llvm.ptr) -> i32
llvm.func @pthread_mutex_unlock(!llvm.ptr) -> i32
llvm.func @pthread_cond_init(!llvm.ptr, !llvm.ptr) -> i32
llvm.func @pthread_cond_wait(!llvm.ptr, !llvm.ptr) -> i32
llvm.func @pthread_cond_broadcast(!llvm.ptr) -> i32
llvm.func @sched_yield() -> i32
llvm.func @getpid() -> i32

llvm.mlir.global internal @pyopt_pool.is_taken(0 : i64) : i64
// The process that started the threads. A fork has none of them.
llvm.mlir.global internal @pyopt_pool.process(0 : i32) : i32
llvm.mlir.global internal @pyopt_pool.started(0 : i64) : i64
llvm.mlir.global internal @pyopt_pool.threads(#llvm.zero) : !llvm.array<256 x i64>
llvm.mlir.global internal @pyopt_pool.mutex(#llvm.zero) : !llvm.array<16 x i64>
llvm.mlir.global internal @pyopt_pool.bell(#llvm.zero) : !llvm.array<16 x i64>
llvm.mlir.global internal @pyopt_pool.sleepers(0 : i64) : i64
llvm.mlir.global internal @pyopt_pool.function(#llvm.zero) : !llvm.ptr
llvm.mlir.global internal @pyopt_pool.data(#llvm.zero) : !llvm.ptr
// How many tasks nobody has taken; -1 tells the threads to end.
llvm.mlir.global internal @pyopt_pool.waiting(0 : i64) {alignment = 64} : i64
llvm.mlir.global internal @pyopt_pool.unfinished(0 : i64) {alignment = 64} : i64

// Calls function(data, index) for each index below count, which is from 1 to 256, and waits.
llvm.func internal @pyopt_run_tasks(%function: !llvm.ptr, %data: !llvm.ptr, %count: i64)
    attributes {no_inline} {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %is_taken = llvm.mlir.addressof @pyopt_pool.is_taken : !llvm.ptr
  %unfinished = llvm.mlir.addressof @pyopt_pool.unfinished : !llvm.ptr
  %is_one = llvm.icmp "eq" %count, %one : i64
  llvm.cond_br %is_one, ^alone(%zero : i64), ^take
^alone(%index: i64):
  llvm.call %function(%data, %index) : !llvm.ptr, (!llvm.ptr, i64) -> ()
  %next = llvm.add %index, %one : i64
  %is_more = llvm.icmp "slt" %next, %count : i64
  llvm.cond_br %is_more, ^alone(%next : i64), ^done
^take:
  %other = llvm.atomicrmw xchg %is_taken, %one acquire : !llvm.ptr, i64
  %is_ours = llvm.icmp "eq" %other, %zero : i64
  llvm.cond_br %is_ours, ^share, ^alone(%zero : i64)
^share:
  llvm.call @pyopt_pool.grow(%count) : (i64) -> ()
  %function_slot = llvm.mlir.addressof @pyopt_pool.function : !llvm.ptr
  %data_slot = llvm.mlir.addressof @pyopt_pool.data : !llvm.ptr
  llvm.store %function, %function_slot : !llvm.ptr, !llvm.ptr
  llvm.store %data, %data_slot : !llvm.ptr, !llvm.ptr
  llvm.store %count, %unfinished atomic monotonic {alignment = 8} : i64, !llvm.ptr
  llvm.call @pyopt_pool.announce(%count) : (i64) -> ()
  %last = llvm.call @pyopt_pool.work() : () -> i64
  llvm.br ^wait(%zero : i64)
^wait(%tries: i64):
  %left = llvm.load %unfinished atomic acquire {alignment = 8} : !llvm.ptr -> i64
  %is_over = llvm.icmp "eq" %left, %zero : i64
  llvm.cond_br %is_over, ^release, ^pause
^pause:
  %more_tries = llvm.call @pyopt_pool.pause(%tries) : (i64) -> i64
  llvm.br ^wait(%more_tries : i64)
^release:
  llvm.store %zero, %is_taken atomic release {alignment = 8} : i64, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}

// Waits a moment, and counts the try. A fence leaves the core to its other hardware thread, on any
// target. Yielding is rare, since another program may then keep the core for milliseconds.
llvm.func internal @pyopt_pool.pause(%tries: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %mask = llvm.mlir.constant(16383 : i64) : i64
  llvm.fence seq_cst
  %phase = llvm.and %tries, %mask : i64
  %is_long = llvm.icmp "eq" %phase, %mask : i64
  llvm.cond_br %is_long, ^yield, ^done
^yield:
  %0 = llvm.call @sched_yield() : () -> i32
  llvm.br ^done
^done:
  %next = llvm.add %tries, %one : i64
  llvm.return %next : i64
}

// Starts threads until there is one for each of count tasks but the caller's. In a module with
// OpenMP or async, native/runtime/lending.ll replaces this.
llvm.func internal @pyopt_pool.grow(%count: i64) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %started = llvm.mlir.addressof @pyopt_pool.started : !llvm.ptr
  %process = llvm.mlir.addressof @pyopt_pool.process : !llvm.ptr
  %owner = llvm.load %process : !llvm.ptr -> i32
  %self = llvm.call @getpid() : () -> i32
  %is_set_up = llvm.icmp "eq" %owner, %self : i32
  llvm.cond_br %is_set_up, ^count, ^set_up
^set_up:
  %mutex = llvm.mlir.addressof @pyopt_pool.mutex : !llvm.ptr
  %bell = llvm.mlir.addressof @pyopt_pool.bell : !llvm.ptr
  %sleepers = llvm.mlir.addressof @pyopt_pool.sleepers : !llvm.ptr
  %0 = llvm.call @pthread_mutex_init(%mutex, %null) : (!llvm.ptr, !llvm.ptr) -> i32
  %1 = llvm.call @pthread_cond_init(%bell, %null) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.store %zero, %sleepers : i64, !llvm.ptr
  llvm.store %zero, %started : i64, !llvm.ptr
  llvm.store %self, %process : i32, !llvm.ptr
  llvm.br ^count
^count:
  %index = llvm.load %started : !llvm.ptr -> i64
  %next = llvm.add %index, %one : i64
  %is_short = llvm.icmp "slt" %next, %count : i64
  llvm.cond_br %is_short, ^start, ^done
^start:
  %threads = llvm.mlir.addressof @pyopt_pool.threads : !llvm.ptr
  %thread = llvm.getelementptr %threads[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %serve = llvm.mlir.addressof @pyopt_pool.serve : !llvm.ptr
  %status = llvm.call @pthread_create(%thread, %null, %serve, %null)
      : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  %success = llvm.mlir.constant(0 : i32) : i32
  %is_started = llvm.icmp "eq" %status, %success : i32
  llvm.cond_br %is_started, ^note, ^done
^note:
  llvm.store %next, %started : i64, !llvm.ptr
  llvm.br ^count
^done:
  llvm.return
}

llvm.func internal @pyopt_pool.announce(%count: i64) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %waiting = llvm.mlir.addressof @pyopt_pool.waiting : !llvm.ptr
  %sleepers = llvm.mlir.addressof @pyopt_pool.sleepers : !llvm.ptr
  llvm.store %count, %waiting atomic seq_cst {alignment = 8} : i64, !llvm.ptr
  %asleep = llvm.load %sleepers atomic seq_cst {alignment = 8} : !llvm.ptr -> i64
  %are_awake = llvm.icmp "eq" %asleep, %zero : i64
  llvm.cond_br %are_awake, ^done, ^ring
^ring:
  %mutex = llvm.mlir.addressof @pyopt_pool.mutex : !llvm.ptr
  %bell = llvm.mlir.addressof @pyopt_pool.bell : !llvm.ptr
  %0 = llvm.call @pthread_mutex_lock(%mutex) : (!llvm.ptr) -> i32
  %1 = llvm.call @pthread_mutex_unlock(%mutex) : (!llvm.ptr) -> i32
  %2 = llvm.call @pthread_cond_broadcast(%bell) : (!llvm.ptr) -> i32
  llvm.br ^done
^done:
  llvm.return
}

// Runs tasks while any wait. Returns how many it ran, or -1 if the threads are to end.
llvm.func internal @pyopt_pool.work() -> i64 attributes {no_inline} {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %waiting = llvm.mlir.addressof @pyopt_pool.waiting : !llvm.ptr
  llvm.br ^look(%zero : i64)
^look(%ran: i64):
  %left = llvm.load %waiting atomic monotonic {alignment = 8} : !llvm.ptr -> i64
  %is_any = llvm.icmp "sgt" %left, %zero : i64
  llvm.cond_br %is_any, ^take, ^done
^take:
  %index = llvm.sub %left, %one : i64
  %swap = llvm.cmpxchg %waiting, %left, %index acquire monotonic : !llvm.ptr, i64
  %is_ours = llvm.extractvalue %swap[1] : !llvm.struct<(i64, i1)>
  llvm.cond_br %is_ours, ^run, ^look(%ran : i64)
^run:
  %function_slot = llvm.mlir.addressof @pyopt_pool.function : !llvm.ptr
  %data_slot = llvm.mlir.addressof @pyopt_pool.data : !llvm.ptr
  %unfinished = llvm.mlir.addressof @pyopt_pool.unfinished : !llvm.ptr
  %function = llvm.load %function_slot : !llvm.ptr -> !llvm.ptr
  %data = llvm.load %data_slot : !llvm.ptr -> !llvm.ptr
  llvm.call %function(%data, %index) : !llvm.ptr, (!llvm.ptr, i64) -> ()
  %0 = llvm.atomicrmw sub %unfinished, %one release : !llvm.ptr, i64
  %more = llvm.add %ran, %one : i64
  llvm.br ^look(%more : i64)
^done:
  %result = llvm.or %ran, %left : i64
  llvm.return %result : i64
}

// A thread looks for tasks for about a millisecond, since waking it takes far longer than looking.
llvm.func internal @pyopt_pool.serve(%null: !llvm.ptr) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %patience = llvm.mlir.constant(65536 : i64) : i64
  %mutex = llvm.mlir.addressof @pyopt_pool.mutex : !llvm.ptr
  %bell = llvm.mlir.addressof @pyopt_pool.bell : !llvm.ptr
  %waiting = llvm.mlir.addressof @pyopt_pool.waiting : !llvm.ptr
  %sleepers = llvm.mlir.addressof @pyopt_pool.sleepers : !llvm.ptr
  llvm.br ^look(%zero : i64)
^look(%tries: i64):
  %ran = llvm.call @pyopt_pool.work() : () -> i64
  llvm.switch %ran : i64, ^look(%zero : i64) [0: ^idle, -1: ^end]
^idle:
  %next = llvm.call @pyopt_pool.pause(%tries) : (i64) -> i64
  %is_early = llvm.icmp "slt" %next, %patience : i64
  llvm.cond_br %is_early, ^look(%next : i64), ^retire
^retire:
  %1 = llvm.call @pthread_mutex_lock(%mutex) : (!llvm.ptr) -> i32
  %2 = llvm.atomicrmw add %sleepers, %one seq_cst : !llvm.ptr, i64
  %left = llvm.load %waiting atomic seq_cst {alignment = 8} : !llvm.ptr -> i64
  %is_quiet = llvm.icmp "eq" %left, %zero : i64
  llvm.cond_br %is_quiet, ^sleep, ^rise
^sleep:
  %3 = llvm.call @pthread_cond_wait(%bell, %mutex) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.br ^rise
^rise:
  %4 = llvm.atomicrmw sub %sleepers, %one seq_cst : !llvm.ptr, i64
  %5 = llvm.call @pthread_mutex_unlock(%mutex) : (!llvm.ptr) -> i32
  llvm.br ^look(%zero : i64)
^end:
  llvm.return %null : !llvm.ptr
}

// The threads must not outlive their code. If a loop is running, the process is exiting.
llvm.func internal @pyopt_pool.stop() {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %is_taken = llvm.mlir.addressof @pyopt_pool.is_taken : !llvm.ptr
  %process = llvm.mlir.addressof @pyopt_pool.process : !llvm.ptr
  %other = llvm.atomicrmw xchg %is_taken, %one acquire : !llvm.ptr, i64
  %is_idle = llvm.icmp "eq" %other, %zero : i64
  %owner = llvm.load %process : !llvm.ptr -> i32
  %self = llvm.call @getpid() : () -> i32
  %is_owner = llvm.icmp "eq" %owner, %self : i32
  %is_ours = llvm.and %is_idle, %is_owner : i1
  llvm.cond_br %is_ours, ^dismiss, ^done
^dismiss:
  %end = llvm.mlir.constant(-1 : i64) : i64
  llvm.call @pyopt_pool.announce(%end) : (i64) -> ()
  %started = llvm.mlir.addressof @pyopt_pool.started : !llvm.ptr
  %count = llvm.load %started : !llvm.ptr -> i64
  llvm.br ^next(%zero : i64)
^next(%index: i64):
  %is_more = llvm.icmp "slt" %index, %count : i64
  llvm.cond_br %is_more, ^join, ^done
^join:
  %threads = llvm.mlir.addressof @pyopt_pool.threads : !llvm.ptr
  %slot = llvm.getelementptr %threads[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %thread = llvm.load %slot : !llvm.ptr -> i64
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.call @pthread_join(%thread, %null) : (i64, !llvm.ptr) -> i32
  %following = llvm.add %index, %one : i64
  llvm.br ^next(%following : i64)
^done:
  llvm.return
}

llvm.mlir.global_dtors dtors = [@pyopt_pool.stop], priorities = [65535 : i32], data = [#llvm.zero]
