"""How Broido and Clauset's method is shown."""
