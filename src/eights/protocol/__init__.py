"""What a table's server and its clients say to each other. docs/api.md describes it in words.

`requests` holds what a client sends, `views` what a table looks like, and `messages` what the
socket sends. Requests are pydantic models, since the server must check each one. The other two
are typed dictionaries: the server writes them at no cost, and a client checks them as it reads.
"""
