import gzip
import io
import json
import os
import zipfile

import pytest
from annotated import marked, read_text
from corpus_samples import SAMPLES
from transcript_samples import TRANSCRIPTS

from aforesaid import formats
from aforesaid.errors import AforesaidWarning, InputError

AS_SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "crlf converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "two marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n\n", "\n\n\n") + "\n\n").encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def word_file():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("word/document.xml"), "<w/>")
    return data.getvalue()


@pytest.mark.parametrize("format", SAMPLES | TRANSCRIPTS)
@pytest.mark.parametrize("saved", AS_SAVED)
def test_files_as_people_save_them_under_any_name(tmp_path, format, saved):
    (path := tmp_path / "my café" / "demo.TXT").parent.mkdir()
    content = (SAMPLES | TRANSCRIPTS)[format]
    path.write_bytes(AS_SAVED[saved](content))
    assert list(formats.read(path)) == read_text(content, format)


@pytest.mark.parametrize("format", ["conll", "conllu", "ua", "jsonlines"])
def test_files_that_were_joined_with_their_marks(tmp_path, format):
    (path := tmp_path / "demo").write_bytes(SAMPLES[format].encode("utf-8-sig") * 2)
    assert list(formats.read(path)) == read_text(SAMPLES[format], format) * 2


def test_plain_text_keeps_its_characters(tmp_path):
    text = " Ann\u00a0left.\r\n\r\nShe\x00 ran.\r"
    (tmp_path / "note").write_bytes(text.encode("utf-8-sig"))
    assert [(d.id, d.text) for d in formats.read(tmp_path / "note")] == [("note", text)]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"%PDF-1.7\n", "a.txt: this is a PDF file"),
        ("a.docx", word_file(), "a.docx: this is a Word file"),
        ("a.txt", bytes(range(256)), "a.txt: this is a binary file"),
        ("a.txt", "é é\n".encode() + b"\xff", "a.txt, line 2: the text is not valid UTF-8"),
        ("a.txt", "é é\r".encode() + b"\xff", "a.txt, line 2: the text is not valid UTF-8"),
        ("a.json", b'{"body": "Ann left."}', "a.json, line 1: .* name its format with --from"),
        ("a.json", b'{"format": "1", "turns": [], "non_referring": []}', "format must be 1"),
        ("a.gz", gzip.compress(b"Ann left.", mtime=0)[:-9], "a.gz: this gzip file is damaged"),
        ("a.conllu", b"Ann: hello\nBo: hello\n", "a.conllu, line 1: expected 10 columns"),
        ("a.csv", b"a,b", r'use --from text \(format="text" in Python\)'),
    ],
)
def test_refusals(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        list(formats.read(tmp_path / name))


def test_bad_arguments(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        list(formats.read(tmp_path / "absent.txt"))
    with pytest.raises(InputError, match="'pretty' is not a format that can be read"):
        formats.read(tmp_path, format="pretty")
    with pytest.raises(InputError, match="holds no file with a known extension"):
        formats.read(tmp_path)
    with pytest.raises(InputError, match=r"names no format to write; use --to \(format= in Python\)"):
        formats.write([], tmp_path / "out.docx")
    with pytest.raises(InputError, match="expected documents to write, not str"):
        formats.write(["Ann left."], tmp_path / "out.json")
    with pytest.raises(InputError, match="is not the path of a file"):
        formats.write([], "out\0.json")


@pytest.mark.filterwarnings("ignore:.*leaving out")
def test_a_folder_is_read_in_order_without_hidden_and_unknown_files(tmp_path):
    for name in ["b.txt", "a/z.MD", ".hidden.txt", ".git/c.txt", "photo.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Ann left.")
    assert [document.id for document in formats.read(tmp_path)] == ["z", "b"]


def test_an_interrupted_write_leaves_the_older_file_and_nothing_else(tmp_path):
    def interrupted():
        yield marked("Ann left")
        raise KeyboardInterrupt

    (path := tmp_path / "out.json").write_text("older")
    with pytest.raises(KeyboardInterrupt):
        formats.write(interrupted(), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.json", "older")]


def test_writing_keeps_a_files_permissions_and_its_links(tmp_path):
    (path := tmp_path / "out.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(path)
    formats.write(marked("Ann left"), link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert list(formats.read(path)) == [marked("Ann left")]


def test_the_draft_of_a_private_file_is_private(tmp_path):
    def watched():
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}
        yield marked("Ann left")

    (path := tmp_path / "out.json").touch(0o600)
    formats.write(watched(), path)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs permissions that bind")
def test_what_may_not_be_read_or_written_is_named(tmp_path):
    (path := tmp_path / "out.json").touch(0o444)
    with pytest.raises(InputError, match="it is read-only"):
        formats.write([], path)
    (tmp_path / "locked").mkdir(0)
    with pytest.raises(InputError, match="locked: cannot be read"):
        list(formats.read(tmp_path))


def test_files_that_a_folder_holds_in_vain_are_counted(tmp_path):
    for name in ("a.txt", "b.pdf", "c.docx"):
        (tmp_path / name).write_text("Ann left.")
    with pytest.warns(AforesaidWarning, match=r"no known extension \(2, such as b\.pdf\)"):
        assert [document.id for document in formats.read(tmp_path)] == ["a"]


def test_records_with_a_text_and_the_output_of_batch_are_a_document_each(tmp_path):
    result = marked("Ann left").to_dict()
    lines = [{"id": 7, "text": "Bo sang.", "stars": 5}, {"text": "Ann left", "aforesaid": result}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    record, resolved = formats.read(tmp_path / "in.jsonl")
    assert (record.id, record.text, record.meta) == ("7", "Bo sang.", {"stars": 5})
    assert resolved.to_dict() == result
