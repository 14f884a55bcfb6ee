"""General causes: what can be said of wrong answers without knowing the exercise.

A sentence states only what was observed, and asks about the likely reason. It quotes no input
and no expected value, because students may read it while the cases are hidden.
"""
