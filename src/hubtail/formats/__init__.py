"""Reading networks and samples from files and objects."""
