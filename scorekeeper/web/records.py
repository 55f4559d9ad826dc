"""To be written."""

from flask import Blueprint

blueprint = Blueprint("records", __name__)


@blueprint.get("/history")
def history() -> str:
    return ""
