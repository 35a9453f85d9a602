"""Passes on the quant dialect."""
