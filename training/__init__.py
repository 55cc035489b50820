"""Corpora, recipes and the trainer. PyTorch comes with the extra `train`."""
