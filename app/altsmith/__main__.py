import sys

from altsmith.cli import main

sys.exit(main())
