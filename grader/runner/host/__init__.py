"""The judge's side: starts a runner, talks to it and enforces its limits."""
