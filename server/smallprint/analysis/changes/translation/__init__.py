"""A text and its translation: which sentences answer to each other, and where their meanings part."""
