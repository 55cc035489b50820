"""The `termbound` command."""
