"""Actions as values. Nothing here imports Django, reads a clock or rolls a die."""
