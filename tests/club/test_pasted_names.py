import pytest

from tavla.club.pasted_names import read_names

NAMES = ["Ayşe Yılmaz", "İbrahim Öz", "Daan de Vries"]


@pytest.mark.parametrize(
    "text",
    [
        "Ayşe Yılmaz\nİbrahim Öz\nDaan de Vries",
        "\ufeffBu akşam:\r\n\r\n Ayşe  Yılmaz \r\n\r\nİbrahim\xa0Öz\r\nDaan de Vries\r\n",
        "1. Ayşe Yılmaz\n2) İbrahim Öz\n3 - Daan de Vries\n4.\n",
        "1-Ayşe Yılmaz\n2.İbrahim Öz\n3 Daan de Vries",
        "- Ayşe Yılmaz\n• İbrahim Öz\n* Daan de Vries",
        "1. Ayşe Yılmaz 2. İbrahim Öz 3. Daan de Vries",
        "Ayşe Yılmaz, İbrahim Öz,Daan de Vries,",
        "Ayşe Yılmaz; İbrahim Öz;\nDaan de Vries",
        '"Ayşe Yılmaz","İbrahim Öz","Daan de Vries"',
        "Ayşe Yılmaz\tİbrahim Öz\tDaan de Vries",
        "1\tAyşe\tYılmaz\t0532 111 22 33\n2\tİbrahim\tÖz\n3\tDaan\tde Vries\td@example.org",
        "Ayşe Yılmaz\tKadıköy\nİbrahim Öz\tÜsküdar\n\t\nDaan de Vries\tUtrecht",
        "Ayşe,Yılmaz\nİbrahim,Öz\nDaan,de Vries",
        "Turnuva\nNo;Kulüp;ADI;SOYADI\n1;A;Ayşe;Yılmaz\n;;;\n2;B;İbrahim;Öz\n3;C;Daan;de Vries",
        "No\tAd Soyad\tTelefon\n1\tAyşe Yılmaz\t0532\nİbrahim Öz; Daan de Vries",
        "Ayşe Yılmaz\t0532\nİbrahim Öz, Daan de Vries",
        "No;Ad;Tel\n1;Ayşe Yılmaz;0532\nİbrahim Öz, Daan de Vries",
        "No,Ad,Tel\n1,Ayşe Yılmaz,0532\nİbrahim Öz; Daan de Vries",
        "Naam\nAyşe Yılmaz\nİbrahim Öz\nDaan de Vries",
    ],
)
def test_names_as_people_paste_them(text):
    assert read_names(text) == NAMES


def test_what_is_part_of_a_name_stays():
    names = ["Mehmet 2", "Jean-Luc", "=1+1 Ali", "O'Neill (jr.)", "Ali", "Ali"]
    assert (read_names("\n".join(names)), read_names(" \n")) == (names, [])
