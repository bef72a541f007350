"""Reports as files that can be sent to someone: HTML to read, CSV to sort."""
