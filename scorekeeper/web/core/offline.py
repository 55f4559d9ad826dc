"""What makes the app installable, and usable offline, over https."""

import json

from flask import Blueprint, Response, jsonify, render_template, url_for
from flask_babel import gettext as _

from .assets import asset, fetched, files, release
from .urls import root

blueprint = Blueprint("offline", __name__)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Its text changes with each release, which is what makes a browser replace it."""
    needed = [asset(name) for name in fetched() if name.endswith((".js", ".svg"))]
    plan = {
        "release": release(),
        "files": needed,
        "pages": [root(), url_for("reference.phases")],
        "offline": url_for(".no_connection"),
    }
    script = f"self.plan = {json.dumps(plan)};\n".encode() + files()["worker/service-worker.js"]
    return Response(script, mimetype="text/javascript")


@blueprint.get("/offline")
def no_connection() -> str:
    return render_template("core/offline.html")


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name=_("Phase 10 Scorekeeper"),
        short_name=_("Scorekeeper"),
        id=root(),
        scope=root(),
        start_url=root(),
        display="standalone",
        background_color="#f9f7f1",
        theme_color="#1a4dbb",
        icons=[
            {"src": asset(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
            for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
        ],
    )
    response.mimetype = "application/manifest+json"
    return response
