"""The comparison of networks in words and figures."""
