"""Self-graded practice: a workspace of stubs, and what the learner has done in it."""
