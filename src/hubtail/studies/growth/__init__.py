"""Whether a network grew by preferential attachment, from the times of its edges."""
