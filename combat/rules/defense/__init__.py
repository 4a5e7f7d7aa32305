"""Blows and wear in the Defense ruleset."""
