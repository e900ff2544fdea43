"""Folders as sites, and the addresses of their pictures."""

import base64
import os
from pathlib import Path

import pytest

from altsmith.formats.addresses import NOT_FOUND, NOT_UNDER_ROOT, OUTSIDE, REMOTE, TEMPLATE, resolve
from altsmith.formats.document import open_document
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Linked
from altsmith.formats.reading import MAX_FILE_BYTES, DocumentError
from altsmith.formats.walking import walk
from altsmith.workspace.document_pictures import DocumentPictures
from documents import circle, put


@pytest.fixture
def site(tmp_path):
    for name in "pages/a.png", "img/b.png", "img/café 1.png", "img/100%25 #1.png", "static/c.png", "pages/media/d.png":
        put(tmp_path / "site" / name, name)
    put(tmp_path / "private.png", "private")
    put(tmp_path / "site-2" / "e.png", "private")
    (tmp_path / "site" / "out.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "site" / "up").symlink_to(tmp_path)
    (tmp_path / "site" / "in.png").symlink_to("img/b.png")
    (tmp_path / "site" / "loop.png").symlink_to("loop.png")
    return (tmp_path / "site").resolve()


def find(address, site):
    return resolve(Linked(address), site / "pages", site)


@pytest.mark.parametrize(
    ("address", "content"),
    [
        ("a.png", "pages/a.png"),
        (" ./a.png\n", "pages/a.png"),
        ("a.png?v=2#top", "pages/a.png"),
        ("../img/b.png", "img/b.png"),
        ("..\\img\\b.png", "img/b.png"),
        ("../in.png", "img/b.png"),
        ("/img/b.png", "img/b.png"),
        ("/img/caf%C3%A9%201.png", "img/café 1.png"),
        ("/img/café 1.png", "img/café 1.png"),
        ("/img/100%2525%20%231.png", "img/100%25 #1.png"),
        ("/img/100%25 #1.png", "img/100%25 #1.png"),
        ("/c.png", "static/c.png"),
        ("{{ site.url }}{{site.baseurl}}/img/b.png", "img/b.png"),
        ("{{ '/img/b.png' | relative_url }}", "img/b.png"),
        ("/media/d.png", "pages/media/d.png"),
        (f"DATA:image/png;base64,{base64.b64encode(b'pixels!').decode()}", "pixels!"),
        ("data:image/png;base64,cGl4\n ZWxz IQ", "pixels!"),
        ("data:image/svg+xml;utf8,%3Csvg%20fill='#fff'/>", "<svg fill='#fff'/>"),
    ],
)
def test_an_address_leads_to_its_picture(site, address, content):
    assert find(address, site).read().decode() == content


@pytest.mark.parametrize(
    ("reason", "addresses"),
    [
        (REMOTE, ["https://example.invalid/a.png", "HTTP://example.invalid/a", "//example.invalid/a.png", "cid:a"]),
        (REMOTE, ["file://example.invalid/a.png", "\\\\example.invalid\\a.png"]),
        (OUTSIDE, ["../../private.png", "%2e%2e/%2E%2E%2fprivate.png", "/../private.png", "../../site-2/e.png"]),
        (OUTSIDE, ["../out.png", "/up/private.png", "C:\\Users\\a.png", "file:///C:/Users/a.png", "../../none.png"]),
        (OUTSIDE, ["file:////Users/a.png", "file://localhost/a.png", "file:/a.png"]),
        (NOT_FOUND, ["none.png", "media", "a.png/b", "%00.png", "../loop.png", "n" * 300, "#top"]),
        (NOT_UNDER_ROOT, ["/none.png"]),
        (TEMPLATE, ["{{ site.url }}/none.png", "{{ page.folder }}/a.png", "<?= $photo ?>"]),
    ],
)
def test_a_picture_that_is_not_opened_has_its_reason(site, reason, addresses):
    assert {address: find(address, site) for address in addresses} == dict.fromkeys(addresses, reason)


def test_a_file_address_is_opened_only_inside_the_tree(site):
    assert find((site / "img" / "café 1.png").as_uri(), site).read().decode() == "img/café 1.png"
    assert find((site.parent / "private.png").as_uri(), site) == OUTSIDE


def test_a_damaged_data_address_says_so(site):
    with pytest.raises(FormatError, match="damaged"):
        find("data:image/png;base64,abcde", site).read()


def walked(folder, **options):
    notes = []
    found = list(walk([str(folder)], note=notes.append, **options))
    return [Path(document.name).relative_to(folder).as_posix() for document in found], notes


def test_a_walk_is_in_natural_order_without_what_is_not_the_users_work(tmp_path):
    own = ["2.md", "10.MD", "index.html", "a/b.md", "a/c/d.md", "b/e.md"]
    others = [".git/a.md", "node_modules/x/a.md", "~$report.docx", ".~lock.a.odt#", "._a.md", "out/a.md", "a.css"]
    for name in *own, *others, "env/pyvenv.cfg", "env/a.md", ".ipynb_checkpoints/a.ipynb", "__MACOSX/a.md":
        put(tmp_path / name, "Words")
    assert walked(tmp_path, leave_out=tmp_path / "out") == (own, [])


def test_picture_files_count_by_themselves_only_outside_a_site(tmp_path):
    put(tmp_path / "docs" / "guide.md", "![A red disc](../assets/used.png)")
    put(tmp_path / "site" / "index.html", "<p>Words")
    put(tmp_path / "photos" / "notes.md", "Words")
    for name in "assets/used.png", "assets/used@2x.png", "site/icons/favicon.png", "photos/a.png":
        put(tmp_path / name, circle())
    names, (note,) = walked(tmp_path)
    assert names == ["docs/guide.md", "photos/notes.md", "site/index.html", "photos/a.png"]
    assert "3 of its picture files" in note
    assert walked(tmp_path / "assets")[0] == ["used.png", "used@2x.png"]


def test_a_walk_names_links_and_follows_none(tmp_path):
    put(tmp_path / "private" / "a.md", "Words")
    page = put(tmp_path / "site" / "page.md", "Words")
    for name, target in {"a.md": "../private/a.md", "b": "../private", "c.md": "page.md", "d": "."}.items():
        (page.parent / name).symlink_to(target)
    names, notes = walked(page.parent)
    assert names == ["page.md"]
    assert ["outside" in note for note in notes] == [True, True, False, False]
    (tmp_path / "link").symlink_to("site")
    assert walked(tmp_path / "link")[0] == ["page.md"]


def test_a_side_file_that_leads_outside_is_not_opened(tmp_path):
    picture = put(tmp_path / "photos" / "a.gif", circle(kind="GIF"))
    (tmp_path / "photos" / "a.gif.xmp").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(DocumentError, match=r"side file a\.gif\.xmp: it is a link that leads outside"):
        open_document(picture)


def test_each_bad_input_is_named_with_its_cause(tmp_path):
    (tmp_path / "empty").mkdir()
    os.mkfifo(tmp_path / "pipe.html")
    os.truncate(put(tmp_path / "huge.html", ""), MAX_FILE_BYTES + 1)
    for name, content in {"a.txt": "Words", "a.docx": "", "a.gif": "Words", "a.doc": b"\xd0\xcf\x11\xe0"}.items():
        put(tmp_path / name, content)
    causes = {
        "empty": "the folder has no documents or pictures",
        "none.html": "no such file",
        "pipe.html": "not a regular file",
        "huge.html": "the limit is 2,000 MB",
        "a.txt": "not a picture or a document",
        "a.docx": "the file is empty",
        "a.gif": "not a picture",
        "a.doc": "older or encrypted Office file",
    }
    errors = walk([str(tmp_path / name) for name in causes], note=print)
    for error, (name, cause) in zip(errors, causes.items(), strict=True):
        assert str(error).startswith(f"{tmp_path / name}: ")
        assert cause in str(error)


@pytest.mark.parametrize("address", ["../static/img/a.png", "/img/a.png", "/static/img/a.png"])
@pytest.mark.parametrize("given", ["docs/page.md static", "static docs/page.md", "static docs", "docs static"])
def test_the_paths_given_make_one_tree(tmp_path, given, address):
    page = put(tmp_path / "docs/page.md", f"![]({address}) ![](../private/img/a.png)")
    for folder in "static", "private":
        put(tmp_path / folder / "img/a.png", folder)
    put(tmp_path / "static/favicon.png", circle())
    (document,) = walk([str(tmp_path / name) for name in given.split()], note=print)  # the pictures are no inputs
    shown, private = map(DocumentPictures(document).find, document.placements)
    assert (document.path, shown.read(), private) == (page, b"static", OUTSIDE)


def test_another_sites_picture_and_a_mistyped_name_widen_nothing(tmp_path):
    put(tmp_path / "one/index.html", "<img src=/logo.png><img src=../private.png>")
    put(tmp_path / "two/index.html", "<p>Words")
    for name in "two/logo.png", "private.png":
        put(tmp_path / name, circle())
    document, *_ = walk([str(tmp_path / name) for name in ("one", "two", "none.md")], note=print)
    assert list(map(DocumentPictures(document).find, document.placements)) == [NOT_UNDER_ROOT, OUTSIDE]
