"""A review, written up for a colleague."""
