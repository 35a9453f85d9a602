"""The ops of the gpu dialect."""
