"""Instructor-run grading: from an LMS download to grades that can be uploaded."""
