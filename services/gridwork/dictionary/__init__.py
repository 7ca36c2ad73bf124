"""Words, and the keywords that lead to them."""
