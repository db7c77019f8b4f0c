"""Many games between bots, on this machine's cores or on a Dask cluster."""
