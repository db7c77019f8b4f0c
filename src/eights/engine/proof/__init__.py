"""Deals that anyone can check afterwards. docs/fair-deals.md gives the method."""
