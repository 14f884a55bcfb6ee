"""The full-screen apps. They only show and drive what the plain commands also do."""
