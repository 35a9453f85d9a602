"""The ops of the emitc dialect."""
