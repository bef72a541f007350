"""Modern slavery statements: how a company watches its suppliers, and what it reports."""
