"""altsmith ask"""

import argparse
from dataclasses import asdict

from altsmith.cli import options
from altsmith.cli.describe import load_captioner, say_doubts
from altsmith.cli.output import add_json_flag, emit, emit_json, show_failure
from altsmith.engine.questions import tidy_question
from altsmith.errors import InferenceError, PictureError, QuestionError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("picture", metavar="PICTURE")
    parser.add_argument("question", type=_question, metavar="QUESTION", help="one question, in English and in quotes")
    options.add_people_flag(parser)
    options.add_device_flag(parser)
    options.add_model_flag(parser)
    add_json_flag(parser)


def _question(typed: str) -> str:
    try:
        tidy_question(typed)
    except QuestionError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return typed


def run(arguments: argparse.Namespace) -> int:
    from altsmith.cli.progress import progress_bar
    from altsmith.pictures import load_picture

    file = arguments.picture
    try:
        picture = load_picture(file)  # first, since a mistyped name should not cost a download
        with progress_bar() as report:
            captioner = load_captioner(arguments, report)
        answer = captioner.ask(picture, arguments.question, people=arguments.people)
    except (PictureError, InferenceError) as error:
        message = str(error) if isinstance(error, PictureError) else f"{file}: {error}"
        show_failure(file, message, as_json=arguments.json)
        return 1
    if arguments.json:
        doubts = [asdict(doubt) for doubt in answer.doubts]
        emit_json({"file": file, "question": arguments.question, "answer": answer.text, "doubts": doubts})
    else:
        emit(answer.text)
    say_doubts(file, answer.doubts)
    return 0
