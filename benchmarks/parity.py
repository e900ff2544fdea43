"""The largest differences between the fp32 graphs and the torch model, reading people's captions of dev photos."""

import sys
from dataclasses import asdict

from altsmith import Style
from altsmith.engine.install import base_folder
from altsmith.engine.proposals import request_for
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from altsmith.training.export.parity import measure_parity
from altsmith.training.network.base import load_base
from common import parser, reporting_photos, table


def main() -> int:
    arguments = parser(__doc__, pictures=8, of_model=False).parse_args()
    photos = reporting_photos(arguments.data)[: arguments.pictures]
    cases = [
        (model_view(load_picture(p.path)), [(request_for(Style.like(text)), text) for text in p.human[:2]])
        for p in photos
    ]
    parity = measure_parity(SHIPPED_MODEL, load_base(base_folder()), cases)
    print(f"{len(photos)} photos, two captions each")
    table(["", "Largest difference"], ([name, f"{value:.1e}"] for name, value in asdict(parity).items()))
    return 0 if parity.holds else 1


if __name__ == "__main__":
    sys.exit(main())
