"""Italian person nouns, their articles and adjectives, and the inclusive spellings."""
