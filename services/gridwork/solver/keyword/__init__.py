"""The keyword solver: each clue is looked up, and the crossings decide."""
