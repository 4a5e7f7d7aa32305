"""Attacks, hazards and falls in the Guard ruleset."""
