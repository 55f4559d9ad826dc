"""Opening or pasting a spreadsheet, and undoing an import."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.files.spreadsheets import imports
from scorekeeper.rules.errors import RuleError

from ..core import limits
from ..core.access import deleter
from ..core.device import device
from ..core.responses import done, wants_json
from ..text.nouns import error_words

blueprint = Blueprint("spreadsheets", __name__)


@blueprint.route("/spreadsheet", methods=["GET", "POST"])
def spreadsheet() -> ResponseReturnValue:
    device()
    if request.method != "POST":
        return _choosing()
    from .spreadsheet_preview import kept_content

    file, pasted = request.files.get("file"), request.form.get("pasted", "")
    content = file.read() if file else kept_content() or pasted.encode()
    if not file and not content.strip():
        return _choosing(RuleError("Choose a file or paste some rows first."))
    limits.spend(limits.UPLOADED_KB, 1 + len(content) // 1000)
    return open_spreadsheet(content)


def open_spreadsheet(content: bytes) -> ResponseReturnValue:
    """A preview of its results, or the one game that it holds."""
    # This needs the libraries that read spreadsheets.
    from .spreadsheet_preview import opened

    try:
        return opened(content)
    except RuleError as error:
        if wants_json():
            raise
        return _choosing(error)


def _choosing(error: RuleError | None = None) -> ResponseReturnValue:
    earlier = imports.imports_of(device(), deleter())
    file = request.files.get("file")
    page = render_template(
        "book/spreadsheet.html",
        error=error and error_words(error),
        file_name=file and file.filename,
        earlier=earlier,
        latest=next((each for each in earlier if each.id == request.args.get("imported")), None),
        corrected=request.args.get("corrected", 0, type=int),
        known=request.args.get("known", 0, type=int),
    )
    return page, 422 if error else 200


@blueprint.post("/spreadsheet/undo")
def undo() -> ResponseReturnValue:
    import_id = request.form.get("import", "")
    undone_at = imports.undo(import_id, device(), deleter())
    return done(".spreadsheet", undone=import_id if undone_at else None, at=undone_at)


@blueprint.post("/spreadsheet/redo")
def redo() -> ResponseReturnValue:
    import_id = request.form.get("import", "")
    imports.redo(import_id, request.form.get("at", 0.0, type=float), device(), deleter())
    return done(".spreadsheet", imported=import_id[:40])
