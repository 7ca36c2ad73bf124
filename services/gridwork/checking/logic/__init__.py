"""The engine that checks a logic answer against a genre's declaration."""
