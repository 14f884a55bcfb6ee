"""The parts of benchmarks/imports.py."""
