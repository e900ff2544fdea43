"""Checks the leading candidates' claims, and cuts out the most doubtful where the length can spare them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from altsmith.engine.brief import Brief
from altsmith.engine.cuts import cut
from altsmith.engine.mentions import uses
from altsmith.engine.proposals import Proposal, request_for
from altsmith.engine.ranking import TOO_DOUBTFUL, Ranking
from altsmith.engine.results import Effort
from altsmith.engine.second_look import SecondLook
from altsmith.engine.sentences import is_whole
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.style import SHORTEST, Calibration, Style

_SECOND_LOOKS: dict[Effort, int] = {"fast": 1, "standard": 3, "thorough": 8}
_WORTH_CUTTING = 0.2  # the chance of being wrong
_SPARE_SHARE, _MOST_SPARE_WORDS = 0.15, 3
_SOUND_ENOUGH = 0.06  # wrong claims to be expected for each word
_FEWEST_WORDS_KEPT = 6


@dataclass(frozen=True)
class Vetted:
    proposals: list[Proposal]
    style: Style
    """To rank by. It has fewer words than were asked for if the picture does not hold them."""
    is_shortened: bool = False


@dataclass(frozen=True)
class Vetter:
    writer: Writer
    ranking: Ranking
    calibration: Calibration

    def vet(
        self,
        picture: EncodedPicture,
        proposals: Sequence[Proposal],
        style: Style,
        brief: Brief,
        effort: Effort = "standard",
        each_step: Callable[[], None] = lambda: None,
    ) -> Vetted:
        """The leader gets the costly second look. If that costs it the lead, so does the next."""
        look, request = SecondLook(self.writer, picture, each_step), request_for(style, brief.mention or brief.hint)
        whole, looked_at = list(proposals), set[int]()
        trimmed = [self._trimmed(picture, proposal, style, brief) for proposal in whole]
        while (best := self._leader(trimmed, style, brief)) not in looked_at and len(looked_at) < _SECOND_LOOKS[effort]:
            looked_at.add(best)
            checked = look.at(whole[best], request)
            for place, proposal in enumerate(whole):
                if proposal.text == checked.text:  # a double would otherwise stand in for it, unchecked
                    whole[place] = replace(proposal, signals=checked.signals)
                    trimmed[place] = self._trimmed(picture, whole[place], style, brief)
        if self._density(trimmed[best], brief) <= TOO_DOUBTFUL:
            return Vetted(trimmed, style)
        shorter = self._shortened(picture, trimmed[best], brief)
        if shorter.text == trimmed[best].text or len(shorter.text.split()) >= _fewest_words(style):
            return Vetted(trimmed, style)
        trimmed.insert(0, shorter)
        aim = style.resized(max(SHORTEST, len(shorter.text.split())))
        return Vetted(trimmed, aim, True) if self._leader(trimmed, aim, brief) == 0 else Vetted(trimmed[1:], style)

    def _leader(self, proposals: Sequence[Proposal], style: Style, brief: Brief) -> int:
        best, *_ = self.ranking.rank(proposals, style, self.calibration, brief.mention, brief.terms, brief.confirmed)
        return [proposal.text for proposal in proposals].index(best.text)

    def _trimmed(self, picture: EncodedPicture, proposal: Proposal, style: Style, brief: Brief) -> Proposal:
        options = [proposal, *self._ever_shorter(proposal, brief, _fewest_words(style))]
        costs = [self.ranking.cost(each, style, self.calibration, brief.mention, brief.confirmed) for each in options]
        best = options[costs.index(min(costs))]
        return proposal if best is proposal else self._rescanned(picture, best)

    def _shortened(self, picture: EncodedPicture, proposal: Proposal, brief: Brief) -> Proposal:
        options = [proposal, *self._ever_shorter(proposal, brief, _FEWEST_WORDS_KEPT)]
        sound = (option for option in options if self._density(option, brief) <= _SOUND_ENOUGH)
        return self._rescanned(picture, next(sound, options[-1]))

    def _ever_shorter(self, proposal: Proposal, brief: Brief, fewest_words: int) -> Iterator[Proposal]:
        """Each step takes the cut that removes the most risk for each word."""
        while options := [each for each in self._cuts(proposal, brief) if len(each.text.split()) >= fewest_words]:
            risk, words = self._risk(proposal, brief), len(proposal.text.split())
            gains = [(risk - self._risk(each, brief)) / (words - len(each.text.split())) for each in options]
            yield (proposal := options[gains.index(max(gains))])

    def _cuts(self, proposal: Proposal, brief: Brief) -> Iterator[Proposal]:
        for claim, chance in self.ranking.risk.chances(proposal.text, proposal.signals, brief.mention).items():
            text = cut(proposal.text, claim) if chance >= _WORTH_CUTTING else None
            if not text or len(text.split()) >= len(proposal.text.split()) or not is_whole(text):
                continue
            # A claim without signals is one that the cut has made, by bringing other words together.
            shorter = proposal.reworded(text)
            is_nothing_new = shorter.signals.count({}) <= proposal.signals.count({})
            if is_nothing_new and uses(text, brief.mention) == uses(proposal.text, brief.mention):
                yield shorter

    def _risk(self, proposal: Proposal, brief: Brief) -> float:
        return sum(self.ranking.risk.chances(proposal.text, proposal.signals, brief.mention).values())

    def _density(self, proposal: Proposal, brief: Brief) -> float:
        return self._risk(proposal, brief) / len(proposal.text.split())

    def _rescanned(self, picture: EncodedPicture, proposal: Proposal) -> Proposal:
        return replace(proposal, scan=self.writer.network.scan(picture.features, [proposal.text])[0])


def _fewest_words(style: Style) -> int:
    return style.words - min(int(_SPARE_SHARE * style.words), _MOST_SPARE_WORDS)
