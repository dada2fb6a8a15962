"""What users type and save, apart from cards: `numbers` and text `files`."""
