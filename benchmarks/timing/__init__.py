"""The clock, the clients and the generated inputs of features.py."""
