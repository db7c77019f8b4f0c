"""The rules of play, to be read beside docs/rules.md. No I/O and no global random state."""
