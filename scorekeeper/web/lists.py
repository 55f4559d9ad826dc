"""To be written."""

from flask import Blueprint

blueprint = Blueprint("lists", __name__)


@blueprint.get("/lists/edit")
def editor() -> str:
    return ""
