"""The conversions out of the tosa dialect."""
