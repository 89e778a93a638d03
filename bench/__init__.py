"""Benchmarks. Each is one command, `python -m bench.NAME`, and stays on loopback."""
