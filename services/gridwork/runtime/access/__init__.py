"""API keys, tokens and per-app limits."""
