"""The one write path: lock, check, change, log. And the undo that it makes possible."""
