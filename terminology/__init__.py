"""Language logic: no I/O, no web framework, no translation runtime."""
