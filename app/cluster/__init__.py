"""Several nodes as one server. docs/cluster.md explains how, and why no match can fork."""
