import sys

from spacy_oie.cli import main

if __name__ == "__main__":
    sys.exit(main())
