"""The ops that know no other dialect."""
