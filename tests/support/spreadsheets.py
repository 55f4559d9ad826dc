"""One family's results, and ways to save them."""

import io
from datetime import date, timedelta

from openpyxl import Workbook

ROWS = [
    ["Date", "Inés", "Jörg", "Kim", "Winner"],
    [date(2024, 3, 2), 1215, 95, 240, "Jörg"],
    [date(2024, 10, 19), 60, None, 185, "Kim"],
    [date(2025, 1, 5), 35, 310, 150, "Inés"],
]


def as_text(rows=ROWS, separator=",", dates="%Y-%m-%d"):
    def cell(value):
        return value.strftime(dates) if isinstance(value, date) else "" if value is None else value

    return "".join(separator.join(str(cell(value)) for value in row) + "\r\n" for row in rows)


def as_workbook(hidden=(), **worksheets):
    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in (worksheets or {"Results": ROWS}).items():
        worksheet = book.create_sheet(name)
        worksheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            worksheet.append(row)
    book.save(content)
    return content.getvalue()


def many(count):
    days = (date(2010, 1, 1) + timedelta(n) for n in range(count))
    return [ROWS[0], *([day, 5 * (n % 90), 125, 200, "Kim"] for n, day in enumerate(days))]
