"""What passes did to a program, and which of them broke it. Loaded only by the flags that ask."""
