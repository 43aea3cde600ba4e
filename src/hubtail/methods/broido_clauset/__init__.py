"""Broido and Clauset's fit, tests and taxonomy."""
