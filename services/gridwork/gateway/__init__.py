"""The API over HTTP, and the web pages."""
