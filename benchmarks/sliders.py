"""Asked against achieved, for length, detail, vocabulary and pasted examples, without ranking and with it."""

from itertools import cycle
from statistics import fmean

from altsmith import Style
from altsmith.engine.network import load_network
from altsmith.engine.ranking import Misses
from altsmith.style import measure
from altsmith.training.evaluation.choices import ranked, unranked
from altsmith.training.evaluation.runner import Runner, Trial
from common import examples, parser, reporting_photos, table

LENGTHS = 6, 15, 30, 60
SLIDER_WORDS, SLIDER_ENDS = 15, (0.1, 0.9)
CHOICES = {"Forward, unranked": unranked("forward"), "Ranked": ranked}


def main() -> None:
    arguments = parser(__doc__, pictures=24).parse_args()
    runner, photos = Runner(load_network(arguments.model, "auto"), arguments.keep), reporting_photos(arguments.data)
    calibration = runner.calibration
    styles = {("words", words): Style(words=words) for words in LENGTHS}
    for slider in "detail", "vocabulary":
        styles |= {(slider, end): Style(words=SLIDER_WORDS, **{slider: end}) for end in SLIDER_ENDS}
    trials: dict[object, list[Trial]] = {}
    for photo, example in zip(photos[-arguments.pictures :], cycle(examples(photos[::-1]))):
        for name, style in (styles | {"example": Style.like(example, calibration=calibration)}).items():
            trials.setdefault(name, []).append(runner.trial(photo.path, style))

    def row(label, name, value, number_format=".2f"):
        means = [fmean(value(choose(trial), trial.style) for trial in trials[name]) for choose in CHOICES.values()]
        return [label, *(f"{mean:{number_format}}" for mean in means)]

    def words_off(text, style):
        return abs(len(text.split()) - style.words)

    def miss(field):
        return lambda text, style: getattr(Misses.of(text, style, calibration), field)

    achieved = {
        "detail": lambda text, _: calibration.detail_of(measure(text)),
        "vocabulary": lambda text, _: calibration.vocabulary_of(measure(text)),
    }
    rows = [row(f"Words off, asked for {words}", ("words", words), words_off) for words in LENGTHS]
    for slider, value in achieved.items():
        rows += [row(f"{slider.title()} achieved, asked for {end}", (slider, end), value) for end in SLIDER_ENDS]
    rows += [
        row("Example: words off", "example", words_off),
        row("Example: detail off", "example", miss("detail")),
        row("Example: vocabulary off", "example", miss("vocabulary")),
        row("Example: nouns off", "example", lambda text, style: abs(measure(text).nouns - style.nouns)),
        row("Example: another tense", "example", miss("tense"), ".0%"),
    ]
    print(f"Means over {len(trials['example'])} photos")
    table(["", *CHOICES], rows)
    every = [trial for group in trials.values() for trial in group]
    print(f"\nCandidates left after dropping: {fmean(len(trial.candidates) for trial in every):.1f} of 8")
    print(f"The chosen caption is backward: {fmean(t.candidates[0].direction == 'backward' for t in every):.0%}")


if __name__ == "__main__":
    main()
