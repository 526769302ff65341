"""The vault of templates, and drafts made by filling them."""
