"""The growth study in words and figures."""
