"""What clients reach: the HTTP routes, the socket, and the limits on both."""
