"""What each combat page shows, worked out from values so that templates only lay it out."""
