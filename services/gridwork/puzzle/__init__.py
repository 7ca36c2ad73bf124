"""The schema's own logic: geometry, numbering, rich text and validation."""
