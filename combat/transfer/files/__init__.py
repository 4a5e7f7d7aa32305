"""Sheets, campaigns and everything a person owns, as JSON."""
