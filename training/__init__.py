"""The scripts that make the files in src/eights/kernel/data."""
