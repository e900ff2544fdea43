"""Which of a changed document's pictures are which of those listed before. When in doubt, none."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

from altsmith.workspace.place import Place


def _setting(place: Place) -> Hashable:
    return place.picture, place.caption, place.heading, place.link_target, place.link_text


# Each holds the picture's identity, so that text never crosses to another picture. They differ in how they tell
# apart the places of a picture that is used more than once. One with no identity must have kept its surroundings.
_KEYS: Sequence[Callable[[Place], Hashable | None]] = (
    lambda place: (_setting(place), "" if place.picture else place.where),
    lambda place: (_setting(place), place.alt) if place.picture else None,
    lambda place: (_setting(place), place.where) if place.picture else None,
    lambda place: (place.picture, place.link_target) if place.picture else None,
    lambda place: place.picture or None,
)


def match(known: Mapping[int, Place], found: Sequence[Place]) -> dict[int, int]:
    """For a position in `found`, the key of the same place in `known`."""
    pairs: dict[int, int] = {}
    for is_gone in False, True:  # a picture that has come back must not take the place of one that never left
        waiting = sorted((key for key in known if known[key].is_gone == is_gone), key=lambda key: known[key].order)
        for key_of in _KEYS:
            taken = set(pairs.values())
            if taken.issuperset(waiting):
                break
            old = _grouped({key: known[key] for key in waiting if key not in taken}, key_of)
            new = _grouped({at: place for at, place in enumerate(found) if at not in pairs}, key_of)
            for alike, positions in new.items():
                if len(positions) == len(old[alike]):
                    pairs.update(zip(positions, old[alike], strict=True))
    return pairs


def _grouped(places: Mapping[int, Place], key_of: Callable[[Place], Hashable | None]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for number, place in places.items():
        if (key := key_of(place)) is not None:
            groups[key].append(number)
    return groups
