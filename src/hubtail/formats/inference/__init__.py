"""All guessing of what a table holds: its layout, the roles of its columns, and its sides."""
