"""Work that is too heavy for the event loop, done in worker processes."""
