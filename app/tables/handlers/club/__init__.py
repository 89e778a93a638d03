"""What a club does at one table: tournaments with their side tables, seasons and meetings."""

# Importing these registers their commands.
from app.tables.handlers.club import calendar, tournaments  # noqa: F401
