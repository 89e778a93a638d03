"""The task that runs each table, and its sockets. All waiting happens here."""
