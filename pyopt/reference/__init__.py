"""Reference pages, written from the tables and classes that they describe."""
