"""The Guard ruleset: its sheet, gear and Defend box."""
