"""The shipped termbases and word lists, and the termbase file formats."""
