"""Applies `patch` frames as docs/protocol.md describes, for clients that ask for them."""


def patched(old, patch):
    if not isinstance(patch, dict):
        return patch
    if "=" in patch:
        return patch["="]
    if isinstance(old, list):
        items = patched({str(index): item for index, item in enumerate(old)}, patch)
        return list(items.values())
    return old | {key: patched(old.get(key), change) for key, change in patch.items()}


def as_state(state, frame):
    """The whole state that a `patch` leads to. Any other frame is returned as it is."""
    return patched(state, frame | {"type": "state"}) if frame["type"] == "patch" else frame
