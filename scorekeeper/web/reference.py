"""To be written."""

from flask import Blueprint

blueprint = Blueprint("reference", __name__)


@blueprint.get("/phases")
def phases() -> str:
    return ""
