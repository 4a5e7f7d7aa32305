"""The project itself: settings, URLs, the server and its commands."""
