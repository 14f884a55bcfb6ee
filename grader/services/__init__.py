"""The rules of each use: practice, interviews, classes and authoring."""
