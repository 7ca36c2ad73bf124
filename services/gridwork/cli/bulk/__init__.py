"""Converting folders and zips: many files, in flat memory, here or as a batch of jobs."""
