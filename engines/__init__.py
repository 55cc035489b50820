"""Translation engines, their routing and constrained decoding."""
