"""To be written."""

from flask import Blueprint

blueprint = Blueprint("story", __name__)


@blueprint.get("/g/<token:address>/story")
def story() -> str:
    return ""


@blueprint.get("/g/<token:address>/print")
def printed_sheet() -> str:
    return ""
