"""Moves contracts between collections, and deletes collections."""
