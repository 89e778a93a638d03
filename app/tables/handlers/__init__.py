"""A plain function for each thing that can happen at a table. Each works on a `Draft`."""
