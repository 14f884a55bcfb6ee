"""The process that holds a learner's code, and the judge's means to start and stop it."""
