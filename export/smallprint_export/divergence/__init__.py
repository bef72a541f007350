"""The divergence model, which tells a rewording from a change of meaning."""
