"""Measures a model folder through the same engine that the app runs."""
