"""German person nouns, their articles and pronouns, and the inclusive spellings."""
