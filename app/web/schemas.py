"""Types that describe valid input in the OpenAPI schema.

They do not validate it. `app.tables` does that, so that each mistake gets its own refusal code.
"""

from typing import Annotated, Any

import msgspec
import segno
from pydantic import AfterValidator, BaseModel, Field, JsonValue, WithJsonSchema

from app.tables.text import MAX_CHAT_LINE, MAX_NAME, MAX_PASSWORD
from app.tables.timing import Timing
from engine import games

_ALLOWED = r"[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*"
_VISIBLE = r"[\p{L}\p{N}\p{P}\p{S}]"


def _text(limit: int) -> WithJsonSchema:
    return WithJsonSchema(
        {
            "type": "string",
            "maxLength": limit,
            "pattern": f"^{_ALLOWED}{_VISIBLE}{_ALLOWED}$",
            "description": "The server counts an emoji, or a letter with its accents, as one",
        }
    )


def _schema_of(struct: type[msgspec.Struct]) -> dict[str, Any]:
    """A struct's JSON Schema, with each `$ref` inlined so that it can go inside another schema."""
    (schema,), named = msgspec.json.schema_components([struct], ref_template="{name}")

    def written_out(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(written_out, part))
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return written_out(named[part["$ref"]])
        return {key: written_out(each) for key, each in part.items()}

    return dict(written_out(schema))


def _whole(value: JsonValue) -> JsonValue:
    """Turns 3.0 into 3, because JSON Schema counts 3.0 as an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


Changes = dict[str, Annotated[JsonValue, AfterValidator(_whole)]]
GameName = Annotated[str, WithJsonSchema({"type": "string", "enum": games.names()})]
Name = Annotated[str, _text(MAX_NAME)]
ChatText = Annotated[str, _text(MAX_CHAT_LINE)]
Password = Annotated[str, _text(MAX_PASSWORD)]
TimingChanges = Annotated[Changes, WithJsonSchema(_schema_of(Timing))]

OPTIONS_BY_GAME: list[JsonValue] = [
    {
        "properties": {
            "game": {"const": game.name},
            "options": {"anyOf": [_schema_of(game.options), {"type": "null"}]},
        }
    }
    for game in map(games.find, games.names())
    if game
]
"""Each game with its own options: the `anyOf` of a body that has `game` and `options`."""


class SecretBody(BaseModel):
    secret: str = Field(description="What follows `#key=` in the link")


class LinkBody(BaseModel):
    url: str = Field(description="Its secret is in the fragment, which reaches no log")
    qr: str = Field(description="The same address as a QR code: an SVG in a data URI")

    @classmethod
    def of(cls, url: str) -> "LinkBody":
        return cls(url=url, qr=segno.make(url).svg_data_uri(light="#fff", omitsize=True))
