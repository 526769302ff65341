"""Negotiation: the rounds in which drafts go back and forth, until a person agrees one."""
