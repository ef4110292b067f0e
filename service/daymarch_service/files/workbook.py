"""The worksheets of an .xlsx file."""

import warnings
from contextlib import closing
from datetime import date
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from daymarch_rules.base.refusal import Refusal
from daymarch_service.files.cells import CellBudget, Sheet
from daymarch_service.files.errors import Unreadable, too_large
from daymarch_service.files.text import tidy

MAX_UNPACKED = 30 * 1024 * 1024
# openpyxl makes an object of every XML element, and keeps those outside the cells.
MAX_ELEMENTS = 600_000
MAX_OTHER_ELEMENTS = 100_000
_LAST_ROW = 1_048_576


def is_workbook(file: bytes) -> bool:
    return file.startswith(b"PK\3\4")


def read_workbook(file: bytes, budget: CellBudget) -> list[Sheet]:
    """Each visible worksheet that has cells. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook  # Only the process that reads files need hold it.

    try:
        _check_size(file)
        with warnings.catch_warnings(action="ignore"):  # Of features that have no text.
            book = load_workbook(BytesIO(file), read_only=True, data_only=True, keep_links=False)
            with closing(book):
                shown = [each for each in book.worksheets if each.sheet_state == "visible"]
                return [sheet for each in shown if (sheet := _read_sheet(each, budget)).lines]
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        detail = (
            "The file is a damaged workbook, or another kind of archive. Save it as .xlsx or CSV."
        )
        raise Unreadable(detail) from None


def _check_size(file: bytes) -> None:
    with ZipFile(BytesIO(file)) as archive:
        parts = archive.infolist()
        # zipfile gives no more of a part than its declared size.
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise too_large("A workbook unpacks to at most 30 MB. Save the one sheet by itself.")
        in_cells = elsewhere = 0
        for part in parts:
            with archive.open(part) as opened:
                content = opened.read(part.file_size)
            elements = content.count(b"<") - content.count(b"</")
            if part.filename.startswith(("xl/worksheets/", "xl/sharedStrings")):
                in_cells += elements
            else:
                elsewhere += elements
    if in_cells > MAX_ELEMENTS or elsewhere > MAX_OTHER_ELEMENTS:
        raise too_large("The workbook has too many cells or styles. Save the one sheet as CSV.")


def _read_sheet(worksheet: Any, budget: CellBudget) -> Sheet:
    sheet = Sheet(name=worksheet.title)
    worksheet.reset_dimensions()  # Some programs declare a wrong size, which would cut rows off.
    for number, row in enumerate(worksheet.iter_rows(max_row=_LAST_ROW), 1):
        budget.pass_over(len(row) + 1)
        if row:
            budget.add(sheet, number, ["" if cell.value is None else _text(cell) for cell in row])
    return sheet


def _text(cell: Any) -> str:
    match cell.value:
        case date() as day:
            return f"{day:%Y-%m-%d}"
        case int() | float() as number if "%" in cell.number_format:
            return f"{number * 100:.10g}%"
        case float() as number:
            return f"{number:.15g}"
        case value:
            return tidy(str(value))
