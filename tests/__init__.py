"""pyopt's tests. Shared helpers are imported as `tests.<module>`."""
