"""The one path from parsed records to a network: ids, direction, weights, sides and time."""
