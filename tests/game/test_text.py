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
    [("Çağrı Şahin", "cp1254"), ("Γιώργος", "cp1253"), ("Иван Петров", "cp1251"), ("望月正行", "cp932")],  # noqa: RUF001
)
def test_one_name_among_rows_of_digits_shows_its_code_page(name, encoding):
    assert decoded(MATCH.format(name).encode(encoding)) == MATCH.format(name)
