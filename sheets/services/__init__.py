"""Services: each owns its transaction, through `journal.writing.write`."""
