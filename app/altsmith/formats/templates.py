"""The code that site generators and servers replace in a page: Jinja, Liquid, Go, PHP, ERB and their like."""

import re

LONGEST_CODE = 500
CODE = re.compile(
    "|".join(
        f"{re.escape(opening)}.{{0,{LONGEST_CODE}}}?{re.escape(closing)}"
        for opening, closing in [("{{", "}}"), ("{%", "%}"), ("<?", "?>"), ("<%", "%>"), ("${", "}")]
    ),
    re.DOTALL,
)
