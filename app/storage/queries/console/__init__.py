"""The queries that only the admin console makes."""
