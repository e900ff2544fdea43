"""Prepare, train, evaluate and export. Needs the `train` extra; the only package that imports torch."""
