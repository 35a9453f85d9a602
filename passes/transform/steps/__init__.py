"""What each transform op does, in a module named as the one that defines the op."""
