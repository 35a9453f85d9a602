"""The ops of the async dialect."""
