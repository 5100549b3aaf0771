"""`python build.py` is `critpress build`."""

import sys

from critpress.cli.main import main

if __name__ == "__main__":
    sys.argv.insert(1, "build")
    main()
