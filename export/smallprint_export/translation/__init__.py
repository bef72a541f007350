"""Prepares the multilingual encoder, and trains the head that finds where a translation departs from its original."""
