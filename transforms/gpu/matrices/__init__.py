"""Turns contractions, and all vectors that they touch, into matrices that threads share."""
