"""Queries over what is stored, and changes to rows that no live table owns."""
