import random

import pytest

from tavla.club.pasted_names.preview import ListChoices, preview
from tavla.rules.errors import TavlaError

NAMES = ["Ayşe Yılmaz", "İbrahim Öz", "Daan de Vries"]
FORM = (
    "Tijdstempel,E-mailadres,Wat is je naam?,Avonden,Opmerkingen\n"
    '2026/03/14 6:02:11 p.m. CET,"a@b.nl",'
    'Ayşe Yılmaz,ma;di,"Ik kom later,\n""misschien"""\n2026/03/14,i@b.nl,İbrahim Öz,ma;wo,\n'
    "2026/03/15,d@b.nl,Daan de Vries,di;wo,"
)


def used(text, taken=(), **choices):
    return [one.name for one in preview(text, ListChoices(**choices), taken).names if not one.fault]


def left_out(text, **choices):
    rows = preview(text, ListChoices(**choices)).rows
    return {" ".join(row.cells).strip(): row.left_out for row in rows if row.left_out}


@pytest.mark.parametrize(
    "text",
    [
        "Ayşe Yılmaz\nİbrahim Öz\nDaan de Vries",
        "\ufeffBu akşam:\r\n\r\n Ayşe  Yılmaz \r\n\r\nİbrahim\xa0Öz\r\nDaan de Vries\r\n",
        "1. Ayşe Yılmaz\n2) İbrahim Öz\n3 - Daan de Vries\n4.\n",
        "```csv\nAyşe,Yılmaz,a@b.nl\nİbrahim,Öz,i@b.nl\nDaan,de Vries,d@b.nl\n```",
        "1-Ayşe Yılmaz\n2.İbrahim Öz\n3 Daan de Vries",
        "- Ayşe Yılmaz\n• İbrahim Öz\n* Daan de Vries",
        "1. Ayşe Yılmaz 2. İbrahim Öz 3. Daan de Vries",
        "1. \u2060Ayşe Yılmaz\n2. \u200e\u200bİbra\xadhim Öz\u3164\n"
        "\u2060\n3. \u202aDaan de Vries\u202c",
        "🎲 *Cuma, kimler geliyor* 🎲\nSaat 20:00\n1️⃣ Ayşe Yılmaz ✅\n2️⃣ @İbrahim Öz 👍🏽\n"
        "3️⃣ ~Can Ak~\n\n*Yedekler:*\n_Daan de Vries_ 🇳🇱",
        "Ledenlijst 2026\n\nAyşe Yılmaz\nİbrahim Öz\nDaan de Vries\nTotaal 3",
        "Ayşe Yılmaz 0532 111 22 33\nİbrahim Öz - +90 532 111 22 34\nDaan de Vries <d@example.org>",
        "1.\tAyşe Yılmaz\n2.\tİbrahim Öz\n3.\tDaan de Vries",
        "\uf0b7\tAyşe Yılmaz\n\uf0b7\tİbrahim Öz\n\uf0b7\tDaan de Vries",
        "Ayşe Yılmaz\n\tİbrahim Öz\nDaan de Vries\t",
        '"Ayşe Yılmaz\nİbrahim Öz\nDaan de Vries"',
        "Naam\nAyşe Yılmaz\nİbrahim Öz\nDaan de Vries",
        "Ayşe Yılmaz, İbrahim Öz,Daan de Vries,",
        "Ayşe Yılmaz, İbrahim Öz ve Daan de Vries",
        "Ayşe Yılmaz; İbrahim Öz;\nDaan de Vries",
        '"Ayşe Yılmaz","İbrahim Öz","Daan de Vries"',
        "Ayşe Yılmaz\tİbrahim Öz\tDaan de Vries",
        "Ayşe,Yılmaz\nİbrahim,Öz\nDaan,de Vries",
        "Yılmaz, Ayşe\nÖz, İbrahim\nde Vries, Daan",
        "Yılmaz, Ayşe\nÖz, İbrahim\nVries, Daan de",
        "Yılmaz, Ayşe\nÖz, İbrahim\nVries, de, Daan",
        "Yılmaz, Ayşe; Öz, İbrahim; de Vries, Daan",
        '"Yılmaz, Ayşe"\n"Öz, İbrahim"\n"de Vries, Daan"',
        "Naam;Tel\nYılmaz, Ayşe;06\nÖz, İbrahim;06\nVries, Daan de;06",
        "Yılmaz;Ayşe\nÖz;İbrahim\nde Vries;Daan",
        "Ayşe;;Yılmaz\nİbrahim;;Öz\nDaan;de;Vries",
        "Achternaam;Voornaam;Tussenvoegsel\nYılmaz;Ayşe;\nÖz;İbrahim;\nVries;Daan;de",
        "Naam;Voornaam\nYılmaz;Ayşe\nÖz;İbrahim\nde Vries;Daan",
        "Last name,First name,Club name\nYılmaz,Ayşe,A\nÖz,İbrahim,B\nde Vries,Daan,C",
        "İsim\tSoy isim\nAyşe\tYılmaz\nİbrahim\tÖz\nDaan\tde Vries",
        "İsim\tAile\nAyşe\tYılmaz\nİbrahim\tÖz\nDaan\tde Vries",
        "Kim\tİletişim\nAyşe Yılmaz\t0532\nİbrahim Öz\t0533\nDaan de Vries\t06",
        "1\tAyşe\tYılmaz\t0532 111 22 33\n2\tİbrahim\tÖz\n3\tDaan\tde Vries\td@example.org",
        "Ayşe Yılmaz\tKadıköy\nİbrahim Öz\tÜsküdar\n\t\nDaan de Vries\tUtrecht",
        "Ayşe;Yılmaz;0532\nİbrahim Öz;0533\nDaan;de Vries;06",
        "Turnuva\nNo;Kulüp;ADI;SOYADI\n1;A;Ayşe;Yılmaz\n;;;\n2;B;İbrahim;Öz\n3;C;Daan;de Vries",
        'sep=;\nÜyeler, 2026;;\n;Adı Soyadı;Not\n;"Ayşe\nYılmaz";"a;b"\n;İbrahim Öz;5" pul\n'
        ";Adı Soyadı;Not\n;Daan de Vries;\nToplam;3;",
        "No\tAd Soyad\tTelefon\n1\tAyşe Yılmaz\t0532\nİbrahim Öz; Daan de Vries",
        "Ayşe Yılmaz\t0532\nİbrahim Öz, Daan de Vries",
        "No;Ad;Tel\n1;Ayşe Yılmaz;0532\nİbrahim Öz, Daan de Vries",
        "No,Ad,Tel\n1,Ayşe Yılmaz,0532\nİbrahim Öz; Daan de Vries",
        "Timestamp,Username,First and last name\n1/2/26,ay,Ayşe Yılmaz\n1/2/26,ib,İbrahim Öz\n"
        "1/3/26,dv,Daan de Vries",
        "# On: 2026-03-14\n# By: Can\nAyşe,Yılmaz,06\nİbrahim,Öz,06\nDaan,de Vries,06",
        FORM,
        "1;Ayşe Yılmaz;Moda Spor\n2;İbrahim Öz;Moda Spor\n3;Daan de Vries;Moda Spor",
        "Ayşe Yılmaz\n2. İbrahim Öz\n3. Daan de Vries",
        "Kış Kupası\n14 Mart 2026\nAyşe Yılmaz\n- İbrahim Öz\n- Daan de Vries",
        "Cuma akşamı tavla\nSaat: 20:00\nAyşe Yılmaz\nİbrahim Öz\n[x] Daan de Vries",
        "Ayşe Yılmaz: 0532 111 22 33\nİbrahim Öz: 0532 111 22 34\nDaan de Vries",
        "Gelenler: Ayşe Yılmaz, İbrahim Öz\nYedekler: Daan de Vries",
        "Ayşe Yılmaz - İbrahim Öz\nDaan de Vries",
        "Ayşe Yılmaz     İbrahim Öz\nDaan de Vries",
        "@\u2068Ayşe Yılmaz\u2069 @\u2068İbrahim Öz\u2069 @\u2068Daan de Vries\u2069",
        "~ Ayşe Yılmaz, İbrahim Öz, Daan de Vries, +90 532 111 22 33",
        "1\tAyşe Yılmaz\t2\tİbrahim Öz\n3\tDaan de Vries\t4\t",
        "Yılmaz, Ayşe\nÖz, İbrahim\nVries de, Daan",
        "Adı\tSoy Adı\nAyşe\tYılmaz\nİbrahim\tÖz\nDaan\tde Vries\nToplam\t3 kişi",
        "Oyuncu\tSoyadı\nAyşe\tYılmaz\nİbrahim\tÖz\nDaan\tde Vries",
        "Achternaam;Tsv;Voornaam\nYılmaz;;Ayşe\nÖz;;İbrahim\nVries;de;Daan",
        "Mevr.;Ayşe;Yılmaz\nDhr.;İbrahim;Öz\nDhr.;Daan;de Vries",
        "T01\tx\tAyşe Yılmaz\nT02\t\tİbrahim Öz\nT03\tx\tDaan de Vries",
        "Ayşe Yılmaz\tüye\nİbrahim Öz\tmisafir\nDaan de Vries\tmisafir",
        "Ayşe\tYılmaz\tyok\nİbrahim\tÖz\t0532\nDaan\tde Vries\t06",
        "14 Mart 2026 18:02\tAyşe Yılmaz\n15 mrt 2026\tİbrahim Öz\n16 May 2026\tDaan de Vries",
    ],
)
def test_names_as_people_paste_them(text):
    assert used(text) == NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Jan\nPiet\nAd\nHenk", "Jan|Piet|Ad|Henk"),
        ("Ad\nHenk", "Ad|Henk"),
        ("Ad de Wit\tlid\nHenk Smit\tgast", "Ad de Wit|Henk Smit"),
        ("Ali Akşam\nEce", "Ali Akşam|Ece"),
        ("Ali Kaya (1987)\nEce", "Ali Kaya (1987)|Ece"),
        ("Jan (19.30)\nEce", "Jan (19.30)|Ece"),
        ("Ali, Ece,\nCan, Oya", "Ali|Ece|Can|Oya"),
        ("Ali,Kaya,06\nEce,Kaya,06\nCan,Kaya,06", "Ali Kaya|Ece Kaya|Can Kaya"),
        ("Ad,de Wit\nHenk,Smit", "Ad de Wit|Henk Smit"),
        ("Jan,Smit\nAnne,Last\nAge,Post", "Jan Smit|Anne Last|Age Post"),
        ("Jan Smit;lid;betaald\nEls Post;lid;betaald\nAd Vos;lid;", "Jan Smit|Els Post|Ad Vos"),
        ("Ali Rıza,Güneş\nEce,Su\nAyşe Nur,Ak", "Ali Rıza Güneş|Ece Su|Ayşe Nur Ak"),
        ("Jan de Wit, Els Vos\nBram, Noor", "Jan de Wit|Els Vos|Bram|Noor"),
        ("Voorletters;Tussenvoegsel;Achternaam\nJ.;de;Wit\nE.;;Smit", "J. de Wit|E. Smit"),
        ("No;İsim;No;İsim\n1;Ali;3;Ece\n2;Can;4;Oya", "Ali|Ece|Can|Oya"),
        ("Ali Kaya <a@example.org>, Ece Su <e@example.org>", "Ali Kaya|Ece Su"),
        ("Wie doet er mee?\nJan\nEls", "Jan|Els"),
        ("Ad;Soyad\nAd;Smit", "Ad Smit"),
        ("Player 1\nPlayer 2", "Player 1|Player 2"),
        ("Ali, Ece", "Ali|Ece"),
        ("Ali, Ece, Can\nOya, Mert, Su", "Ali|Ece|Can|Oya|Mert|Su"),
        ("Ali Veli, Ayşe Demir\nCan Ak, Ece Kaya", "Ali Veli|Ayşe Demir|Can Ak|Ece Kaya"),
        ("Ali,Kaya,ali@example.org\nEce,Demir,ece@example.org", "Ali Kaya|Ece Demir"),
        ("Zaman damgası\tAdınız Soyadınız\n14.03.2026 18:02:11\tAli Kaya", "Ali Kaya"),
        ("van der Meer, Bram", "Bram van der Meer"),
        ('"Deli" Ali\n"Kara Ece\nCan', '"Deli" Ali|"Kara Ece|Can'),
        ("Mehmet 2\nJean-Luc\n=1+1 Ali\nO'Neill (jr.)", "Mehmet 2|Jean-Luc|=1+1 Ali|O'Neill (jr.)"),
        ("علی\u200cمحمد\n't Hart", "علی\u200cمحمد|'t Hart"),
    ],
)
def test_no_person_and_no_half_of_a_name_is_lost(text, names):
    assert used(text) == names.split("|")


def test_a_plain_list_keeps_names_that_are_also_headings_or_dates():
    for name in ("Ad", "Naam", "No", "Sıra", "Tel", "Mart", "Nisan", "Cuma", "Toplam", "Week"):
        for text in ("Jan\n{}\nEls", "Jan, {}, Els", "Jan, {}, Els\nOya, Su, Can", "1. {}\n2. Su"):
            assert name in used(text.format(name))
        assert used(f"{name}\nJan") == ([] if name == "Naam" else [name]) + ["Jan"]


def test_a_plain_list_is_no_table_and_says_what_it_leaves_out():
    text = "Cuma, 20:00\n1. Ali\n2. ~Ece~\n3. 007\n4. Can"
    found = preview(text, ListChoices())
    assert (found.layout, used(text)) == (None, ["Ali", "Can"])
    assert left_out(text) == {"Cuma 20:00": "title", "2. ~Ece~": "struck", "3. 007": "no_name"}


def test_a_row_is_taken_in_or_out_also_after_other_rows_have_changed():
    title, _, can = preview("Club Ali\nEce\nCan", ListChoices()).rows
    rows = {title.key: True, can.key: False}
    assert used("Club Ali\nOya\nEce Su\nCan", rows=rows) == ["Club Ali", "Oya", "Ece Su"]


def test_the_ticks_go_over_the_guess():
    text = "Ad;Soyad;No\nAli;Kaya;7\nEce;Su;8"
    heading = preview(text, ListChoices()).rows[0]
    assert used(text, columns=[1]) == ["Kaya", "Su"]
    assert used(text, columns=[0, 2]) == ["Ali 7", "Ece 8"]
    assert used(text, turned=True) == ["Kaya Ali", "Su Ece"]
    assert used("1;de Wit Jan\n2;Öz Ali Can", turned=True) == ["Jan de Wit", "Ali Can Öz"]
    assert used(text, separate=True) == ["Ali", "Kaya", "Ece", "Su"]
    assert used(text, rows={heading.key: True})[0] == "Ad Soyad"
    assert set(left_out(text, columns=[]).values()) == {"heading", "no_name"}


def test_names_that_would_be_refused_or_look_wrong_are_marked():
    lines = ["Işık", "IŞIK", "ece", "x" * 51, "Computer", "A\ue000B"]
    lines += [
        "Ay?e",
        "AyÅŸe",
        "Ayþe",
        "G\x81l",
        "Jan & Els",
        "Su 0612345678 Moda",
        "Zoë Åsa Çağrı d’Été",
    ]
    names = preview("\n".join(lines), ListChoices(), ["Ece"]).names
    faults = [None, "doubled", "taken", "long", "reserved", "characters"]
    assert [one.fault for one in names] == faults + [None] * 7
    assert [one.doubt for one in names] == [None] * 6 + ["garbled"] * 4 + [
        "several",
        "contact",
        None,
    ]


@pytest.mark.parametrize("text", ["Ali\n" * 2001, "a," * 301, ("a," * 200 + "\n") * 101])
def test_far_too_much_is_refused(text):
    with pytest.raises(TavlaError, match="too much for a list"):
        used(text)


def test_every_word_of_any_text_is_shown_and_is_used_or_marked_as_unused():
    signs = [*',,;\t\t\n\n\n"|:  ', "1. ", "Ad", "Naam", "de", "🎲", "~", "0532", "\u2060", "\r"]
    chance = random.Random(1)
    for _ in range(300):
        words = [f"X{letter}x" for letter in "abcdefghij"]
        text = "".join(word + "".join(chance.choices(signs, k=2)) for word in words)
        ticks = {name: chance.choice([None, True, False]) for name in ("separate", "turned")}
        found = preview(text, ListChoices(chance.choice([None, [0], [1, 2]]), **ticks))
        assert all(word in str([row.cells for row in found.rows]) for word in words), text
        for index, row in enumerate(found.rows):
            names = " ".join(one.name for one in found.names if one.row == index)
            cells = " ".join(row.cells[column] for column in row.used)
            assert bool(names) != bool(row.left_out), text
            assert [w for w in words if w in names] == [w for w in words if w in cells], text
