"""One module a command. Each imports what it needs inside its function, to keep `--help` fast."""
