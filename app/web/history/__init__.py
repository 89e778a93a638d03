"""Shared code for the routes about past matches: access, paging, replays and their CPU budget."""
