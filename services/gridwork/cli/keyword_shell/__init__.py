"""The interactive keyword solver."""
