"""The ops of the scf dialect.

An op that is constructed without regions gets its entry blocks. They end in a terminator only if
the op has no results, so that there is nothing to yield.
"""
