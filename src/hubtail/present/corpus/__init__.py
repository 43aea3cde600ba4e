"""A corpus as tables, figures and a report."""
