"""The ops of the shape dialect."""
