"""File formats: each finds its paragraphs and writes their translations back."""
