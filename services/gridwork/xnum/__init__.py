"""The crossnumber language: its parser, its maths and its plain interpreter."""
