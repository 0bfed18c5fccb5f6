"""What the tests of spreadsheets and reports share."""

import io
import shutil
import subprocess

import openpyxl
import pytest

from onearm.game import Source, read

OFFICE = shutil.which("soffice")
needs_office = pytest.mark.skipif(OFFICE is None, reason="LibreOffice is not installed")

PAYS = "[lines.runs]\nA = { 3 = 5 }\nK = { 3 = 2 }\n7 = { 3 = 50 }\n"
NUMBERS = "[lines.runs]\n" + "".join(f"{n} = {{ 3 = 5 }}\n" for n in range(5))
ROWS = "A,K,7\nK,7,A\n7,x,K\nx,A,x\n"
STRIPS = ["A K 7 x", "K 7 x A", "7 A K x"]


def strips(data, pays=PAYS, name="reels.csv"):
    data = data.encode() if isinstance(data, str) else data
    text = f'format = 1\nname = "Test"\nreels = "{name}"\n{pays}'
    game = read(Source("test.toml", text, files={name.partition("#")[0]: data}))
    return [
        " ".join(s if w == 1 else f"{s}:{w}" for s, w in zip(r.symbols, r.weights, strict=True))
        for r in game.base.reels
    ]


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book.worksheets[0])
    book.save(data := io.BytesIO())
    return data.getvalue()


def convert(paths, kind):
    """The files as LibreOffice saves them, with a profile of its own."""
    folder = paths[0].parent / "converted"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [OFFICE, profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    return [folder / f"{path.stem}.{kind}" for path in paths]
