"""What a released notebook runs on a student's machine, where dsdrill need not be installed."""
