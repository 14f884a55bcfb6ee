"""One assignment and one class of students, and how each grader is run on them."""
