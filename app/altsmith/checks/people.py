"""The rule against guesses about people. What the user wrote or supplied is theirs to know, and passes."""

from altsmith.checks.context import Context
from altsmith.checks.finding import Finding
from altsmith.checks.text import one_line, quoted
from altsmith.people import guessed_words, guesses, words_of

_MOST_NAMED = 4


def person_guess(text: str, context: Context) -> Finding | None:
    unsupported = {word for draft in context.drafts for word in guessed_words(one_line(draft), context.supplied)}
    if not unsupported:
        return None
    found = list({guess.casefold(): guess for guess in guesses(text) if words_of(guess) & unsupported}.values())
    if not found:
        return None
    named = ", ".join(map(quoted, found[:_MOST_NAMED]))
    message = f"The model guessed {named}. Keep a name, gender, age or race only if you know it."
    return Finding("person-guess", "warning", message, ", ".join(found))
