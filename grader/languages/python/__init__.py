"""Python answers: functions and classes."""
