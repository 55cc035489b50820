"""Termbase file formats: one module each, behind `base.Format`."""
