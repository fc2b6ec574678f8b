"""What maintainers run through run.py. None of this is installed."""
