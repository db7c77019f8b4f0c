#!/bin/sh
# Double-click this to start eights on a Mac.
exec python3 "$(dirname "$0")/start.py" "$@"
