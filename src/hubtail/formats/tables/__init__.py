"""Tables of edges, of values and of cells: in text, workbooks and data frames."""
