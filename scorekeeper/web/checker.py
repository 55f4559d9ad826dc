"""To be written."""

from flask import Blueprint

blueprint = Blueprint("checker", __name__)
