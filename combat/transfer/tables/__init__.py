"""Gear, sheets and the log as rows and columns."""
