"""What may be asked. Light enough for the command line and the window to check before a model is loaded."""

import unicodedata

from altsmith.errors import QuestionError

LONGEST_QUESTION = 300


def tidy_question(question: str) -> str:
    """One line, without control characters or the stray bytes of a wrongly decoded argument."""
    kept = (" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in question)
    tidy = " ".join("".join(kept).replace("’", "'").split())
    if not any(map(str.isalnum, tidy)):
        raise QuestionError("The question is empty.")
    if len(tidy) > LONGEST_QUESTION:
        raise QuestionError(f"A question may have at most {LONGEST_QUESTION} characters; this one has {len(tidy)}.")
    return tidy
