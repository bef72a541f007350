"""Modern slavery statements: the keyword rules, and the linear models built on them."""
