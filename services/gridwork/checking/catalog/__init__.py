"""What apps are told about the genres: texts, layouts and pictures, with operators' edits."""
