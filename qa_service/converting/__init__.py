"""Word and Markdown to PDF, with a check that the words are the same."""
