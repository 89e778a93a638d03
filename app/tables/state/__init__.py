"""What a table knows: settings, members, chat and presence. No waiting, and no sockets."""
