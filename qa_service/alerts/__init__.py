"""Tells people and channels of deadlines, and of answers that have changed."""
