"""The ops about one dialect or topic each."""
