"""Import and export: our own JSON files, spreadsheets and plain text."""
