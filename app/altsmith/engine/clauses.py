"""Which parts of a sentence lean on a given part, and so must go with it."""

import re
from collections.abc import Sequence

from altsmith.engine.segments import SPOKEN_VOWEL, Segment, is_plural
from altsmith.patterns import any_of

_NEEDS_NO_OBJECT = re.compile(
    any_of(
        """sits? sitting seated stands? standing walks? walking runs? running fl(?:y|ies|ying) graz(?:es?|ing) waits?
        waiting pos(?:es?|ing) smil(?:es?|ing) parked stopped jumps? jumping leaps? sleeps? sleeping ski(?:s|ing)?
        swims? swimming crouch(?:es|ing)? kneels? kneeling floats? floating rests? resting plays? playing"""
    )
)
_PARTICLES = {"up", "out", "off", "down"}
_LISTS_PARTS = {"in", "with", "wearing", "wears", "has"}


class Clauses:
    """One sentence, as its segments without the full stop."""

    def __init__(self, text: str, parts: Sequence[Segment]) -> None:
        self._parts, self._roles = parts, [part.role for part in parts]
        self._words = [text[part.start : part.end].lower() for part in parts]

    def dispensable(self, place: int) -> tuple[int, int] | None:
        """The span that goes with the part at `place`."""
        roles = self._roles
        if roles[place] == "thing" and (span := self._from_list(place)):
            return span
        first = self._opening(place)
        if first is None:
            return None
        last = self._closing(first, place)
        return self._parts[first - 1].end, self._parts[last].end

    def _from_list(self, place: int) -> tuple[int, int] | None:
        """Of "in a hat and gloves", either can go alone."""
        roles, parts = self._roles, self._parts
        is_first_of_two = (
            place > 0 and self._words[place - 1] in _LISTS_PARTS and self._words[place + 1 :][:1] == ["and"]
        )
        if is_first_of_two and roles[place + 2 : place + 3] == ["thing"] and not self._has_verb_of_its_own(place + 2):
            is_bare_singular = parts[place + 2].core == parts[place + 2].start and not is_plural(self._words[place + 2])
            keeps_article = is_bare_singular and self._words[place].startswith(("a ", "the ", "their "))
            if not (keeps_article and SPOKEN_VOWEL.match(self._words[place + 2])):
                return parts[place].core if keeps_article else parts[place].start, parts[place + 2].start
        return None

    def _opening(self, place: int) -> int | None:
        """The first of the words that only lead up to `place`."""
        roles, first = self._roles, place
        while first and roles[first - 1] in ("link", "adverb"):
            first -= 1
        if first and roles[first - 1] == "action" and roles[place] == "thing":
            stands_alone = _NEEDS_NO_OBJECT.fullmatch(self._words[first - 1]) and self._words[first] not in _PARTICLES
            if first == place or not stands_alone:
                return self._opening(first - 1)
        if first and roles[first - 1] == "be":
            return self._clause_opening(first - 1)
        if roles[place] == "action" and self._is_finite(place):
            return self._clause_opening(first)
        if first and roles[first - 1] == "thing" and self._words[first] == "of":  # "a pair of", "the edge of"
            return self._opening(first - 1)
        if first and roles[first - 1] == "other" and self._words[first - 1] not in ("it", "them", "him", "her"):
            return self._clause_opening(first)
        if first > 2 and self._words[first - 3 : first : 2] == ["between", "and"]:
            return self._opening(first - 2)
        if first > 2 and roles[first] != "thing" and self._opens_aside(first - 1):  # ", with one hand on the rail"
            return self._opening(first - 1)
        while first and roles[first - 1] in ("and", "pause"):
            first -= 1
        is_subject = first and roles[first] in ("and", "pause") and self._is_subject_of_main_verb(place)
        return None if is_subject else first or None

    def _clause_opening(self, verb: int) -> int | None:
        """A second clause, or a second verb of the first, goes from its "and"."""
        earlier = [n for n in range(verb) if self._is_finite(n)]
        joints = [n for n in range(earlier[-1] if earlier else verb, verb) if self._roles[n] in ("and", "pause")]
        if not joints:
            return None
        first = (
            joints[-1] if joints[-1] == verb - 1 else next((n for n in joints if self._roles[n] == "pause"), joints[0])
        )
        return first - (self._roles[first - 1] == "pause")

    def _closing(self, first: int, place: int) -> int:
        """What follows may be said of the part that goes, so it goes too, up to a pause or the main verb."""
        roles, last = self._roles, place
        has_verb = any(map(self._is_finite, range(first)))
        if has_verb and any(map(self._is_finite, range(first, len(roles)))) and roles[first] in ("and", "pause"):
            return len(roles) - 1
        while last + 1 < len(roles) and roles[last + 1] != "pause":
            following = last + 1
            if self._is_finite(following) or (roles[following] == "and" and self._starts_clause(following + 1)):
                break
            if not has_verb and self._words[first] == "in" and self._words[following].endswith("ing"):
                break  # "a person in a red coat riding a horse"
            last = following
        before_verb = last + 2 < len(roles) and roles[first] == roles[last + 1] == "pause" and self._is_finite(last + 2)
        if last + 1 < len(roles) and roles[last + 1] == "pause" and has_verb and roles[first] != "pause":
            return last if self._words[last + 2 :][:1] in (["with"], ["and"]) else len(roles) - 1
        if roles[first : first + 2] == ["pause", "link"] and roles[last + 2 : last + 3] == ["thing"]:
            return len(roles) - 1  # the rest of the list that "with" began
        return last + before_verb

    def _opens_aside(self, place: int) -> bool:
        before = self._words[place - 2 : place]
        is_after_pause = before[1] == "," or before in ([",", "with"], [",", "and"])
        return self._roles[place] == "thing" and is_after_pause

    def _is_finite(self, place: int) -> bool:
        role, word = self._roles[place], self._words[place]
        is_participle = word.endswith(("ing", "ed")) or word in ("set", "made", "seen", "cut", "held", "shown", "lit")
        return role == "be" or (role == "action" and not is_participle and self._words[place - 1] != "to")

    def _starts_clause(self, place: int) -> bool:
        return place < len(self._roles) and (self._is_finite(place) or self._has_verb_of_its_own(place))

    def _has_verb_of_its_own(self, place: int) -> bool:
        if not any(map(self._is_finite, range(place))):
            return False
        rest = range(place + 1, len(self._roles))
        ending = next((n for n in rest if self._is_finite(n) or self._roles[n] in ("and", "pause")), None)
        return ending is not None and self._is_finite(ending)

    def _is_subject_of_main_verb(self, place: int) -> bool:
        """As the dog is in "Behind it, a dog sits" and in "A cat and a dog sit", whose verb would no longer agree."""
        finite = [n for n in range(len(self._roles)) if self._is_finite(n)]
        in_adjunct = self._roles[0] == "thing" and "link" in self._roles[:place]
        return bool(finite) and place < finite[0] and self._roles[place - 1] != "link" and not in_adjunct
