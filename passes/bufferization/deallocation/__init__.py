"""Frees buffers automatically: the block that owns a buffer frees it, or hands it on."""
