"""hubtail's own conclusion: the measurements, and the rule over them."""
