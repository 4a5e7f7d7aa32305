"""Exact odds: what every ruleset needs to count the ways that dice can fall."""
