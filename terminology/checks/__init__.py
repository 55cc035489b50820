"""The checks, one file a kind. They judge any translation, whoever made it."""
