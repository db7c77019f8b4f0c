"""The scripts that make the files in src/eights/kernel/data."""

import os

# The matrices are small, so further threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
