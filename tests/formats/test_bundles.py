import datetime
import io
import zipfile

import pytest

from tavla.formats.bundles import MAX_FILES, members, members_at
from tavla.formats.reading import read_match
from tavla.rules.errors import FileError

from support.matches import SLOPPY_GAME
from support.reviews import zipped


def outcomes(found):
    return {name: got.code if isinstance(got, FileError) else got for name, got, _ in found}


def test_a_folder_gives_its_match_files_and_those_in_its_zips(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"A.MAT": b"a", "old/b.xg": b"b", "photo.jpg": b"c", ".git/d.txt": b"d"}
    for name, content in (files | {"e.zip": zipped({"f/": "", "f/g": "g", "f/.h": "h"})}).items():
        (path := tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    found = {"all/A.MAT": b"a", "all/e.zip/f/g": b"g", "all/old/b.xg": b"b"}
    assert outcomes(members_at("all")) == found
    (tmp_path / "none").mkdir()
    assert outcomes(members_at("none")) == {"none": "file_no_matches"}


def test_a_bad_member_is_named_and_the_others_are_read():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in {"good": "a", "large": "b" * 100, "changed": "original"}.items():
            archive.writestr(name, content)
        archive.writestr("unusual", "c", zipfile.ZIP_BZIP2)
    found = members("z", packed.getvalue().replace(b"original", b"tampered"), most=99)
    assert outcomes(found) == {
        "z/good": b"a",
        "z/large": "file_too_large",
        "z/changed": "file_damaged",
        "z/unusual": "file_locked",
    }


def test_what_was_unpacked_of_a_damaged_member_is_told():
    (member,) = members("z", zipped({"a": "x" * 0x1234}).replace(b"\x34\x12\0\0", b"\x33\x12\0\0"))
    assert (member.content.code, member.wasted) == ("file_damaged", 0x1233)


@pytest.mark.parametrize("encoding", ["cp857", "cp1254", "utf-8"])
@pytest.mark.parametrize("name", ["Ayşe-Çağrı.mat", "maçlar/İĞDIR ŞÖLENİ ü.mat", "Gülşen.mat"])
def test_a_name_without_the_flag_for_utf_8_is_read(name, encoding):
    written = name.encode(encoding)
    content = zipped({"?" * len(written): "a"}).replace(b"?" * len(written), written)
    assert outcomes(members("z", content)) == {f"z/{name}": b"a"}
    assert outcomes(members("z", zipped({name: "a"}))) == {f"z/{name}": b"a"}


def test_a_bad_zip_is_refused_before_it_is_unpacked():
    stated = zipped({"a": "x" * 0x1234}).replace(b"\x34\x12\0\0", b"\0\0\0\x7f")
    for content, code in (
        (zipped({"a": "a"})[:-30], "file_damaged"),
        (zipped({}), "file_no_matches"),
        (zipped({str(n): "" for n in range(MAX_FILES + 1)}), "file_many_files"),
        (zipped({f"{n}/": "" for n in range(5 * MAX_FILES)}), "file_many_files"),
        (stated, "file_unpacks"),
    ):
        assert outcomes(members("z", content)) == {"z": code}


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ('; [EventDate "2024.03.09"]\n; [EventTime "19.05"]\n' + SLOPPY_GAME, "2024-03-09T19:05"),
        ('[date "2024-3-9"]\n' + SLOPPY_GAME, "2024-03-09"),
        ("(;FF[4]GM[6]DT[2024-03-09];W[31hefe])", "2024-03-09"),
        ('; [EventDate "09.03.2024"]\n; [EventTime "12.10"]\n' + SLOPPY_GAME, None),
        ('; [EventDate "2024.02.31"]\n' + SLOPPY_GAME, None),
        ('; [EventDate "1899.12.30"]\n' + SLOPPY_GAME, None),
    ],
    ids=lambda value: value and value[:26],
)
def test_a_date_is_kept_unless_it_could_be_misread(text, moment):
    expected = moment and datetime.datetime.fromisoformat(moment).replace(tzinfo=datetime.UTC)
    assert read_match(text.encode()).games[0].played_at == expected
