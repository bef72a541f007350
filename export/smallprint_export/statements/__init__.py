"""Training and evaluation of the models of modern slavery statements."""
