"""How the tail estimators are shown."""
