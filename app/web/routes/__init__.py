"""The public routes: tables, past matches, pages, the socket, health and metrics."""
