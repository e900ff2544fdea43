"""What a request says about a caption's content, as a Style does about its form."""

from dataclasses import dataclass

from altsmith.engine.results import People
from altsmith.people import without_guesses


@dataclass(frozen=True, kw_only=True)
class Brief:
    people: People = "neutral"
    mention: str | None = None
    """Taken on trust, and always used."""
    terms: frozenset[str] = frozenset()
    """From the text around the picture."""

    def worded(self, caption: str) -> str | None:
        """What the user is shown for the model's caption, or None if it may not be shown."""
        return without_guesses(caption, as_seen=self.people == "as-seen", supplied=self.mention or "")
