"""An assignment as one notebook, which carries its own checks."""
