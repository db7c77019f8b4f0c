"""The tables in this server's memory, kept level with the database and moving by themselves."""
