"""Whose right, duty or cap a contract states. What the grammar does not settle is left as unsure."""
