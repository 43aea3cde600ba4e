"""Questions that take several conclusions, or more of a network than its degrees."""
