"""What a request says about a caption's content, as a Style does about its form."""

from dataclasses import dataclass

from altsmith.engine.corrections import corrected, with_right_articles
from altsmith.engine.results import People
from altsmith.people import without_guesses


@dataclass(frozen=True, kw_only=True)
class Brief:
    people: People = "neutral"
    mention: str | None = None
    """Taken on trust, and always used."""
    terms: frozenset[str] = frozenset()
    """From the text around the picture."""
    read: tuple[str, ...] = ()
    """What OCR is sure of."""
    hint: str | None = None
    """A quotation that the model is told of when there is no mention, and need not use."""

    @property
    def confirmed(self) -> tuple[str, ...]:
        return *self.read, self.mention or ""

    def worded(self, caption: str) -> str | None:
        """What the user is shown for the model's caption, or None if it may not be shown."""
        caption = corrected(with_right_articles(caption), self.read, self.mention or "")
        return without_guesses(caption, as_seen=self.people == "as-seen", supplied=self.mention or "")
