"""The task that runs each table, and its sockets. The other three packages have no async code."""
