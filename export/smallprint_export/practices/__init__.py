"""The privacy-practices model: its training on APP-350, its figures, and the comparison that chose it."""
