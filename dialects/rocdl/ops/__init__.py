"""The ops of the rocdl dialect."""
