"""Benchmarks. Each runs as `python -m bench.NAME`; docs/performance.md has the results."""
