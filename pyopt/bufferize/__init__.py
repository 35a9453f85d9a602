"""The driver that has each op's model turn it from tensors to buffers."""

from pyopt.bufferize.driver import Driver

__all__ = ["Driver"]
