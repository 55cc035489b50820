"""Everything kept in SQLite."""
