"""Winograd's convolution F(m, r): tiles of m outputs for a filter of r, with few products."""
