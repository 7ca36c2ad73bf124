"""Kafka, PostgreSQL and Gridwork as processes on this machine, for development and tests."""
