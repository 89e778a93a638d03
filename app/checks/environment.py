"""Finds environment variables that look like settings but are not, such as misspelt ones."""

import os
from collections.abc import Iterator
from difflib import get_close_matches

from app.checks.finding import Finding
from app.settings import Settings

_KNOWN = [f"TABLEE_{name.upper()}" for name in Settings.model_fields]
_OPTIONS = {"TABLEE_PORT": "Use PORT, or --port.", "TABLEE_HOST": "Use --host."}


def check_names() -> Iterator[Finding]:
    """These are only warnings, since a platform such as Kubernetes may set such names itself."""
    for name in sorted({name.upper() for name in os.environ} - {*_KNOWN}):
        ours = name.startswith("TABLEE_")
        meant = get_close_matches(name, _KNOWN, n=1, cutoff=0.75 if ours else 0.93)
        if ours or meant:
            advice = f"Did you mean {meant[0]}?" if meant else "Remove it."
            advice = _OPTIONS.get(name, advice)
            yield Finding("warning", f"{name} is not a setting, so it does nothing. {advice}")
