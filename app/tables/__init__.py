"""Live tables: members, lobby, arbiter, timers and bot seats."""
