"""Contracts between ops and the passes that know no dialect. An op derives from those it meets."""
