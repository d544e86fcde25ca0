"""One synthetic table in every format, and the limits on input."""

import csv
import gzip
import io
import json
import time
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest

from tourkg import TourKGError
from tourkg.loaders import limits

HEADER = ["attraction", "tourist", "text", "rating", "date"]
ROWS = [
    ["西湖", "007", '湖边风景很好，值得再来, "真的"\n傍晚的日落尤其漂亮', 4.5, "2024-05-13"],
    ["灵隐寺", "1234567890123456789", "寺里很安静；早上去人少，下午就要排队了", 3, "2024-06-01"],
    ["西湖", "小王", "坐船绕了一圈，师傅讲了很多故事", 5, "2024-06-02"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(separator=",", rows=ROWS, header=HEADER):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([header, *rows])
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def nested():
    places = [
        {
            "name": name,
            "district": {"name": "某区"},
            "comments": [{key: one[key] for key in HEADER[1:]} for one in RECORDS if name in one.values()],
        }
        for name in ("西湖", "灵隐寺")
    ]
    return json.dumps({"code": 200, "data": {"places": places}})


def api_pages():
    def item(one):
        fields = {"content": one["text"], "score": one["rating"], "publishTime": one["date"]}
        parts = {"scores": [{"name": "景色", "score": 1}], "replies": [{"content": "谢谢"}]}
        return fields | parts | {"poiName": one["attraction"], "userInfo": {"userNick": one["tourist"]}}

    return "\n".join(json.dumps({"result": {"totalCount": 3, "items": [item(one)]}}) for one in RECORDS)


SAVED = {
    "semicolons.csv": delimited(";"),
    "pipes.txt": delimited("|"),
    "excel.csv": "sep=;\r\n" + delimited(";"),
    "bom.csv": delimited().encode("utf-8-sig"),
    "gbk.csv": delimited().encode("gb18030"),
    "unicode.txt": delimited("\t").encode("utf-16"),
    "packed.csv.gz": gzip.compress(delimited().encode()),
    "packed.csv": gzip.compress(delimited().encode()),
    "unpacked.csv.gz": delimited(),
    "really_text.xls": delimited("\t"),
    "dates.xlsx": workbook(a=[HEADER, *([*row[:4], date.fromisoformat(row[4])] for row in ROWS)]),
    "sheets.xlsx": workbook(notes=[["about"], ["made up"]], empty=[], reviews=[["游客评论"], [], HEADER, *ROWS]),
    "array.json": json.dumps(RECORDS, indent=1),
    "lines.jsonl.gz": gzip.compress("\n".join(map(json.dumps, RECORDS)).encode()),
    "nested.json": nested(),
    "pages.jsonl": api_pages(),
    "pandas.json": pd.DataFrame(RECORDS).to_json(),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
    "lists.json": json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
    "table.parquet": pd.DataFrame(RECORDS).to_parquet(),
}


def parsed(result):
    return sorted(([row.get(name) for name in HEADER] for row in result["rows"]), key=lambda row: row[4])


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_rows(read, write, name):
    assert parsed(read("reviews", write(name, SAVED[name]))) == ROWS


def test_a_data_frame(read):
    frame = pd.DataFrame(RECORDS).astype({"date": "datetime64[s]"}).set_index("tourist")
    assert parsed(read("reviews", frame)) == ROWS


def test_files_saved_again_give_the_same_graph(tour, write, values):
    places = [["1", "西湖", "120,14", "30,25"], ["2", "灵隐寺", "120,1", "30,24"]]
    points = [[one.replace(",", ".") for one in row] for row in places]
    header = ["id", "name", "lon", "lat"]
    tour.load_attractions(write("a.csv", delimited(",", points, header)), crs="gcj02")
    again = [
        write("b.csv", delimited(";", places, header), "utf-8-sig"),
        write("c.xlsx", workbook(a=[header, *points])),
    ]
    assert tour.load_attractions(again, crs="gcj02")["unchanged"] == 4
    result = tour.load_reviews([write(name, content) for name, content in SAVED.items()])
    assert result == {"read": 3 * len(SAVED), "loaded": 3, "unchanged": 3 * len(SAVED) - 3, "rejected": 0}
    assert values("MATCH (:Review)-[:REVIEWS]->(a) RETURN a.id") == ["1", "1", "2"]


def test_the_encoding_can_be_named(read, write):
    path = write("a.csv", "attraction,text\n日月潭,風景優美\n", "big5")
    assert read("reviews", path, encoding="big5")["rows"][0]["text"] == "風景優美"
    with pytest.raises(TourKGError, match="--encoding"):
        read("reviews", path, encoding="utf-8")


def test_two_likely_sheets_are_asked_about(read, write):
    path = write("a.xlsx", workbook(may=[HEADER, ROWS[0]], june=[HEADER, *ROWS[1:]]))
    with pytest.raises(TourKGError, match='--sheet "june"'):
        read("reviews", path)
    assert parsed(read("reviews", path, sheet="june")) == ROWS[1:]


def test_a_folder_without_its_hidden_and_lock_files(read, write):
    for name in ("西湖.csv", "灵隐寺.csv", ".hidden.csv", "~$lock.xlsx", "README.md"):
        folder = write(f"in/{name}", "评论\n很好\n").parent
    files = read("reviews", folder)["files"]
    assert {one["rows"][0]["attraction"] for one in files} == {"西湖", "灵隐寺"}
    assert len(files) == 2


def test_an_unclosed_quote_swallows_no_rows(read, write):
    result = read("reviews", write("a.csv", 'attraction,text\n西湖,"很好\n西湖,不错\n西湖,一般\n'))
    assert [row["text"] for row in result["rows"]] == ['"很好', "不错", "一般"]


def test_a_broken_json_line_costs_one_row(read, write):
    lines = [json.dumps(one) for one in RECORDS]
    result = read("reviews", write("a.jsonl", "\n".join([lines[0], lines[1][:40], lines[2]])))
    assert (result["loaded"], result["rejected"]) == (2, 1)


@pytest.mark.parametrize(
    "content",
    [
        b"", b"\x89PNG" + bytes(200), b"PK\x03\x04 cut short", b"PAR1 cut short", b"<html><table>",
        SAVED["packed.csv"][:-20], SAVED["array.json"][:-30], "[]", '{"type": "FeatureCollection", "features": null}',
        json.dumps([HEADER, *ROWS]), '{"columns": ["a"], "data": [1]}', '{"type": "Feature", "properties": [1]}',
    ],
    ids=range(12),
)  # fmt: skip
def test_a_damaged_file_is_named(read, write, content):
    with pytest.raises(TourKGError, match=r"^a\.dat: "):
        read("reviews", write("a.dat", content))


def rewritten_sheet(change):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(a=[HEADER, *ROWS]))) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return stream.getvalue()


def repeated_parquet():
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    stream, block = io.BytesIO(), pa.table({"text": pa.nulls(1_000_000, pa.bool_())})
    with ParquetWriter(stream, block.schema) as writer:
        for _ in range(101):
            writer.write_table(block)
    return stream.getvalue()


FAR_CELL = b'<row r="900000"><c r="ZZ900000"><v>1</v></c></row></sheetData>'
TOO_MUCH = {
    "cell": (lambda: "attraction,text\n西湖," + "好" * (limits.CELL_CHARACTERS + 1), "in a cell"),
    "line": (lambda: "a" * (limits.LINE_CHARACTERS + 1), "in a cell"),
    "columns": (lambda: "text," * (limits.COLUMNS + 1), "columns"),
    "arrays": (lambda: "[" * 100_000, "nesting"),
    "objects": (lambda: '{"a":' * 40 + "1" + "}" * 40, "nesting"),
    "very deep objects": (lambda: '{"a":' * 100_000, "nesting"),
    "gzip": (lambda: gzip.compress(b"text\n") + gzip.compress(b"a\n" * 1_000_000) * 1_000, "unpacked"),
    "xlsx": (lambda: rewritten_sheet(lambda xml: xml + b" " * (limits.FREE_UNPACKED_BYTES + 1)), "unpacked"),
    "far cell": (lambda: rewritten_sheet(lambda xml: xml.replace(b"</sheetData>", FAR_CELL)), "cells in a sheet"),
    "parquet": (repeated_parquet, "unpacked"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_limits_are_refused_quickly(read, write, name):
    make, limit = TOO_MUCH[name]
    path = write("a.dat", make())
    start = time.process_time()
    with pytest.raises(TourKGError, match=f"past the limit .*{limit}"):
        read("reviews", path)
    assert time.process_time() - start < 5


def test_a_sheet_that_overstates_its_size_is_read(read, write):
    content = rewritten_sheet(lambda xml: xml.replace(b'ref="A1:E4"', b'ref="A1:XFD1048576"'))
    assert parsed(read("reviews", write("a.xlsx", content))) == ROWS
