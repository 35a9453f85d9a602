"""The passes of --optimize that rewrite the graph of tensor ops, before there are buffers."""
