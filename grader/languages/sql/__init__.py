"""What is particular to judging SQL."""
