"""Where words come from: files, thesauri, word frequencies and a web site."""
