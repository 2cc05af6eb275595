import io
import zipfile

import pytest

from support.server import code

NAMES = "/api/tournaments/names"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Çağrı Işık") for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1254")),
        ("cp1252", "Zoë d’Été"),
    ],
)
def test_a_file_as_excel_saves_it_keeps_its_letters(server, encoding, name):
    content = f"No;Naam\r\n1;{name}\r\n2;Ali\r\n".encode(encoding)
    text = server.request("POST", f"{NAMES}/file", content=content).json()
    names = server.request("POST", NAMES, json={"text": text, "taken": ["ALİ"]}).json()["names"]
    assert [(one["name"], one["fault"], one["doubt"]) for one in names] == [
        (name, None, None),
        ("Ali", "taken", None),
    ]


def test_a_workbook_or_an_empty_file_is_refused_with_its_cause(server):
    with zipfile.ZipFile(workbook := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "<sst><si><t>Ali</t></si></sst>")
    answers = [
        server.request("POST", f"{NAMES}/file", content=c) for c in (workbook.getvalue(), b"")
    ]
    assert [code(answer)[1] for answer in answers] == ["name_file_binary", "file_empty"]
