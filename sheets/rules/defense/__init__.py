"""The Defense ruleset: its sheet, gear and Defend box."""
