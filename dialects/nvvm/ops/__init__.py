"""The ops of the nvvm dialect."""
