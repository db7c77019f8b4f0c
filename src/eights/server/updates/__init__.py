"""What each client is sent about a table."""
