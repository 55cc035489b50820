"""Ranks a parallel corpus's doubtful pairs, for a person to post-edit."""
