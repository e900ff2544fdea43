"""Turns a checkpoint into a model folder that the engine can load."""
