"""The job store, its dispatcher and its sweeper."""
