"""The HTTP API: a thin door to the same services as the pages."""
