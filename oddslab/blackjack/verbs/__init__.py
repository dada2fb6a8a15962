"""One module a command: read the question, ask an engine, and show the answer."""
