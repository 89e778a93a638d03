"""The server: web pages and sockets, live tables, and storage."""
