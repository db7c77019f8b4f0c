"""What the server's owner can see and do. Only a key makes an owner."""
