"""Tables for browsers and scripts. docs/api.md gives the protocol, docs/operating.md the design."""
