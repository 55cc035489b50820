"""Whether the service is ready, and what it can translate."""

from flask_smorest import Blueprint
from marshmallow import Schema, fields

from api.parts import part
from engines.registry import Registry
from translation.translator import VERSION

blueprint = Blueprint("health", __name__, description=__doc__)


class HealthSchema(Schema):
    status = fields.String()
    version = fields.String()
    device = fields.String()
    pairs = fields.List(fields.List(fields.String()))


@blueprint.get("/health")
@blueprint.response(200, HealthSchema)
def health() -> dict[str, object]:
    """Answers once the engines are warm."""
    registry = part(Registry)
    return {
        "status": "ok",
        "version": VERSION,
        "device": registry.device,
        "pairs": registry.pairs(),
    }
