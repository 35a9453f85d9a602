"""The ops of the nvgpu dialect."""
