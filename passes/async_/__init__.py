"""From parallel loops to tasks, and from tasks to coroutines and calls of the runtime."""
