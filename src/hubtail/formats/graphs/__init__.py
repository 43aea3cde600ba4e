"""One parser for each graph format, and for the graphs of other libraries."""
