"""Reads pictures with their captions, for training and evaluation. Needs no torch."""

from altsmith.training.data.dataset import CaptionedPicture, read_dataset
from altsmith.training.data.rows import DataError

__all__ = ["CaptionedPicture", "DataError", "read_dataset"]
