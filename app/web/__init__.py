"""HTTP routes, pages and the socket endpoint."""
