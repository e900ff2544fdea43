"""Guesses about people: finding them in a text, and wording it without them."""

from altsmith.people.guesses import guessed_words, guesses, words_of
from altsmith.people.rewording import without_guesses

__all__ = ["guessed_words", "guesses", "without_guesses", "words_of"]
