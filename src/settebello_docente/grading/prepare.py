"""A CI service's set-up step: builds now what grading with this isolation would build later."""

import sys

from settebello.errors import UserError
from settebello.judge.isolation import choose_isolation

if __name__ == "__main__":
    try:
        print(f"Isolamento pronto: {choose_isolation(*sys.argv[1:])}.")
    except UserError as error:
        sys.exit(str(error))
