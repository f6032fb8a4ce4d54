import pytest

from bgvision.game.text import decoded

MATCH = " 7 point match\n\n Game 1\n {} : 0        White : 0\n" + "  1) 31: 8/5 6/5                 42: 8/4 6/4\n" * 50


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10\r\n",
        "“XGID=-b——E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10”\n",
        "4HPwATDgc/ABMA:cIkFAAAAAAAE # Søren\n",
        "4HPwATDgc/ABMA:cIkFAAAAAAAE # José \n",
        "Müller",
        MATCH.format("François"),
    ],
    ids=range(6),
)
def test_text_reads_the_same_in_any_usual_encoding(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Zoë", "André", "Björn", "Muñoz", "João", "Åsa", "O’Neil")),  # noqa: RUF001
        ("Çağrı Şahin", "cp1254"),  # noqa: RUF001
        ("望月正行", "cp932"),
    ],
)
def test_one_name_among_rows_of_digits_shows_its_code_page(name, encoding):
    assert decoded(MATCH.format(name).encode(encoding)) == MATCH.format(name)


@pytest.mark.parametrize(("name", "encoding"), [("Γιώργος", "cp1253"), ("Иван Петров", "cp1251"), ("Wałęsa", "cp1250")])
def test_another_code_page_costs_only_the_name(name, encoding):
    before, after = MATCH.split("{}")
    text = decoded(MATCH.format(name).encode(encoding))
    assert text.startswith(before) and text.endswith(after)
    assert decoded(MATCH.format(name).encode()) == MATCH.format(name)
