"""The card table: a `Scene`, the functions that paint it, and the screen that moves it on."""
