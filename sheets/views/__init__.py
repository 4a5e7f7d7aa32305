"""Views: each says who may, what they sent, and what happens."""
