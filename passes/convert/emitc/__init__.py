"""The conversions to the emitc dialect."""
