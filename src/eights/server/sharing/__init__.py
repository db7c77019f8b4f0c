"""A public HTTPS address, through a tunnel program that the user has installed."""
