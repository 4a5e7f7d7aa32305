"""Views of what happens to sheets."""
