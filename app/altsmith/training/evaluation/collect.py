"""Gets from the engine every answer that the chosen sections need, a picture at a time."""

from collections.abc import Sequence

from altsmith.errors import InferenceError, PictureError
from altsmith.pictures import load_picture
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.runner import Runner
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import AnyAsk, Ask, Study


def readable(pictures: Sequence[CaptionedPicture], listener: Listener) -> list[CaptionedPicture]:
    found = []
    for done, picture in enumerate(pictures, 1):
        try:
            load_picture(picture.path)
            found.append(picture)
        except PictureError as error:
            listener.problem(str(error))
        listener.progress("Opening pictures", done, len(pictures))
    return found


def collect(study: Study, sections: Sequence[Section], runner: Runner, listener: Listener) -> None:
    """Fills `study`. What several sections share is asked for once."""
    wanted = [
        (picture, ask)
        for picture in study.pictures
        for ask in dict.fromkeys(ask for section in sections for ask in section.asks(study, picture))
    ]
    stage = f"Writing {len(wanted):,} captions with {study.name}"
    listener.progress(stage, 0, len(wanted))
    for done, (picture, ask) in enumerate(wanted, 1):
        try:
            _answer(study, picture, ask, runner)
        except (InferenceError, PictureError) as error:
            listener.problem(f"{picture.path}, with {study.name}: {error}")
        except OSError as error:
            if error.filename != str(picture.path):  # a full disk, unlike a picture that has gone, spoils the rest
                raise
            listener.problem(f"{picture.path}: {error.strerror}")
        listener.progress(stage, done, len(wanted))


def _answer(study: Study, picture: CaptionedPicture, ask: AnyAsk, runner: Runner) -> None:
    if isinstance(ask, Ask):
        study.trials[picture.path, ask] = runner.trial(picture.path, ask.style, ask.effort)
    else:
        study.stock[picture.path, ask] = runner.stock_caption(picture.path, ask.words)


def complete(study: Study, section: Section) -> Study:
    """Only the pictures that have every answer the section needs, so that all its rows are of the same pictures."""
    models = [study, *study.others] if section.compares else [study]

    def has_answers(model: Study, picture: CaptionedPicture) -> bool:
        asks = section.asks(model, picture)
        return bool(asks) and all(model.answered(picture, ask) for ask in asks)

    return study.only([picture for picture in study.pictures if all(has_answers(model, picture) for model in models)])
