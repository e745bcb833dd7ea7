"""Files to read, and what the readers say about them in plain English."""

import io

from openpyxl import Workbook

from rules.core.text import Text, phrase_of
from rules.files import designs

HEADER = "name,level,size,price,piloting,matrix,gunnery,structure,shields,armour,fuel,weapons"
KESTREL = "Cernícalo,4,1,7000,12,9,10,8,4,1,d8,Aguijón 1d4 (pilot)"
BASTION = (
    'Bastión,19,3,81000,8,13,9,57,57,4,d12,"Mortero 1d8 x2 (gunner), Mina 2d6 (matrix, 3 shots)"'
)
FLEET = f"{HEADER}\n{KESTREL}\n{BASTION}\n"


def said(value):
    if isinstance(value, Text):
        return phrase_of(value).wording.format_map({k: said(v) for k, v in value.params.items()})
    return " · ".join(map(said, value)) if isinstance(value, tuple) else str(value)


def listed(problems):
    return [f"{said(each.place)}: {said(each.cause)}" for each in problems]


def read(file, ruleset=""):
    return designs.read(file.encode() if isinstance(file, str) else file, ruleset)


def designs_in(file, ruleset=""):
    reading = read(file, ruleset)
    assert listed(reading.problems) == []
    return [row.design for row in reading.rows]


def problem_in(file, ruleset=""):
    (problem,) = listed(read(file, ruleset).problems)
    return problem


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
