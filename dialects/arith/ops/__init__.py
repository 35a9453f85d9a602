"""The ops of the arith dialect."""
