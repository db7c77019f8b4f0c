"""Tables for browsers and scripts. docs/api.md gives the protocol, docs/hosting.md the design."""
