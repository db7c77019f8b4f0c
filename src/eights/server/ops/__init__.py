"""For whoever runs the server: logs, metrics and memory."""
