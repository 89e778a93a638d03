"""`tablee` with one difference: every match gets the same deal, so that a test never turns on luck.

A server given the setting `test_deal` runs this. The product itself has no such setting.
"""

import os
from hashlib import sha256

from app.cli import main
from app.tables import keys


def fix_the_deal():
    if deal := os.environ.get("TABLEE_TEST_DEAL"):
        keys.new_seed = lambda: sha256(deal.encode()).digest()


fix_the_deal()
if __name__ == "__main__":
    main()
