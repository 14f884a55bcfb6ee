"""The answer's side: what runs in a runner and in its warm parent."""
