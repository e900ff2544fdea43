import contextlib
import hashlib
import io
import json
import struct
import subprocess
import zlib

import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence, PngImagePlugin

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files import JPEG, PNG, SIDECAR, TIFF, WEBP
from altsmith.formats.placement import Edit

HARD = 'Café 東京: "Tea & cake" <b> on shelf ] 4'
EMBEDDING = (JPEG, PNG, WEBP, TIFF)
XMP_SIGNATURE = b"http://ns.adobe.com/xap/1.0/\0"


def saved(kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.radial_gradient("L").resize((13, 9)).convert(mode).save(file, kind, **options)
    return file.getvalue()


def packet(content="", attributes=""):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description rdf:about="uuid:1" xmlns:dc="http://purl.org/dc/elements/1.1/"'
        f' xmlns:core="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/" {attributes}>{content}'
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def alternatives(field="core:AltTextAccessibility", **texts):
    items = "".join(f'<rdf:li xml:lang="{key.replace("_", "-")}">{text}</rdf:li>' for key, text in texts.items())
    return f"<{field}><rdf:Alt>{items}</rdf:Alt></{field}>"


def segment(body, marker=0xE1):
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def jpeg_with(*segments):
    plain = saved("JPEG")
    return plain[:20] + b"".join(segments) + plain[20:]


def extended(xml):
    digest = hashlib.md5(xml).hexdigest().upper()
    main = packet(attributes=f'xmlns:n="http://ns.adobe.com/xmp/note/" n:HasExtendedXMP="{digest}"')
    head = b"http://ns.adobe.com/xmp/extension/\0" + digest.encode()
    parts = [
        segment(head + struct.pack(">II", len(xml), at) + xml[at : at + 60_000]) for at in range(0, len(xml), 60_000)
    ]
    return segment(XMP_SIGNATURE + main), b"".join(parts)


def png_with(kind, body):
    """The chunk comes after the pixels."""
    plain = saved("PNG")
    chunk = struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
    return plain[:-12] + chunk + plain[-12:]


def format_of(data):
    return next((each for each in EMBEDDING if each.recognises(data)), SIDECAR)


def placement(data):
    [only] = format_of(data).read(data)
    return only


def written(data, alt=HARD, **more):
    return format_of(data).write(data, {"1": Edit(alt, **more)})


def frames(data):
    with Image.open(io.BytesIO(data)) as image:
        return [(each.tobytes(), each.size, each.info.get("icc_profile")) for each in ImageSequence.Iterator(image)]


def exiftool(folder, files, *options):
    paths = [folder / f"{number}{'.xmp' if format_of(data) is SIDECAR else ''}" for number, data in enumerate(files)]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    return json.loads(subprocess.run(["exiftool", "-j", *options, *paths], capture_output=True, check=True).stdout)


def second_frame():
    return {"save_all": True, "append_images": [Image.new("RGB", (13, 9), "red")]}


SAMPLES = {
    "jpeg": saved("JPEG"),
    "progressive jpeg": saved("JPEG", progressive=True, xmp=packet()),
    "mpo": saved("MPO", **second_frame()),
    "png": saved("PNG"),
    "animated png": saved("PNG", **second_frame()),
    "lossy webp": saved("WEBP"),
    "lossless webp with alpha": saved("WEBP", "RGBA", lossless=True),
    "animated webp": saved("WEBP", xmp=packet(), **second_frame()),
    "tiff": saved("TIFF", **second_frame()),
    "big-endian tiff": saved("TIFF", "I;16B"),
    "bigtiff": saved("TIFF", big_tiff=True),
    "tiff with xmp": saved("TIFF", tiffinfo={700: packet()}),
    "side file": b"",
}
TEXTS = st.text(
    st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufffe\uffff") | st.sampled_from("\t\r\n")
)


@settings(max_examples=120)
@given(st.sampled_from(list(SAMPLES.values())), st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=3))
def test_any_text_reads_back(data, edits):
    for alt, long_description in edits:
        data = written(data, alt, long_description=long_description)
        assert (placement(data).alt, placement(data).long_description) == (alt, long_description)


@settings(max_examples=400)
@given(st.sampled_from([data for data in SAMPLES.values() if data]), st.integers(0, 200), st.binary(max_size=4))
def test_a_damaged_file_is_written_or_refused_by_cause(data, position, noise):
    kind = format_of(data)
    damaged = data[:position] + noise + data[position + len(noise) :] if noise else data[:position]
    kind.recognises(damaged)
    with contextlib.suppress(FormatError):
        assert kind.read(kind.write(damaged, {"1": Edit(HARD)}))[0].alt == HARD


@pytest.mark.parametrize("name", [name for name, data in SAMPLES.items() if data])
def test_frames_and_trailing_data_stay(name):
    data = SAMPLES[name] + b"ftypmp42 a motion photo"
    assert placement(data).source.read() == data
    for text in (HARD, "Long. " * 900, "Short"):
        data = written(data, text)
        assert frames(data) == frames(SAMPLES[name])
        assert b"ftypmp42 a motion photo" in data
    assert b"Long." not in data


def test_exiftool_reads_what_was_written(tmp_path):
    files = [written(data, long_description="One.\nTwo.") for data in SAMPLES.values()]
    for tags in exiftool(tmp_path, files):
        assert (tags["AltTextAccessibility"], tags["ExtDescrAccessibility"]) == (HARD, "One.\nTwo.")
        assert "Warning" not in tags


def test_real_files_match_and_keep_everything_else(shared, tmp_path):
    expected = json.loads((shared / "files/expected.json").read_text("utf-8"))["images"]
    files = {name: (shared / "files" / name).read_bytes() for name in expected}
    files = {name: data for name, data in files.items() if format_of(data) is not SIDECAR}
    assert len(files) >= 35
    changed = [written(data) for data in files.values()]
    reports = exiftool(tmp_path, [*files.values(), *changed], "-a", "-G1", "-u", "-n", "-b", "--System:all")
    may_change = ("SourceFile", "AltTextAccessibility", "MPImageStart", "MPImage1:MPImageLength", "Warning", "RIFF:")
    may_change += ("File:FileType",)
    for name, new, before, after in zip(files, changed, reports, reports[len(files) :], strict=False):
        assert placement(files[name]).alt == (expected[name]["alt"] or ""), name
        assert placement(new).alt == after["XMP-iptcCore:AltTextAccessibility"] == HARD, name
        assert placement(new).long_description == placement(files[name]).long_description
        differing = [tag for tag in before if before[tag] != after.get(tag) and not any(m in tag for m in may_change)]
        assert not differing, name
        assert "ExifTool:Warning" in before or "ExifTool:Warning" not in after, name
        if len(new) < 130_000:
            assert frames(new) == frames(files[name]), name
    assert placement(files["images/iptc-reference-2023.jpg"]).long_description.startswith("This is the Extended")


def test_row_7_the_format_goes_by_content():
    assert [each.recognises(SAMPLES["jpeg"]) for each in EMBEDDING] == [True, False, False, False]
    with pytest.raises(FormatError, match="not a PNG"):
        PNG.write(SAMPLES["jpeg"], {"1": Edit(HARD)})


def test_row_24_extended_xmp_stays():
    main, parts = extended(packet(f"<dc:source>{'x' * 150_000}</dc:source>"))
    new = written(jpeg_with(main, parts))
    assert placement(new).alt == HARD
    assert parts in new and b"HasExtendedXMP" in new


def test_row_24_a_full_packet_drops_its_padding_and_then_refuses():
    data = jpeg_with(segment(XMP_SIGNATURE + packet(f"<dc:source>{'x' * 64_500}</dc:source>")))
    assert placement(written(data)).alt == HARD
    with pytest.raises(FormatError, match="65,504 bytes"):
        written(data, long_description="y" * 1000)


def test_row_24_text_in_extended_xmp_is_read_and_never_left_stale():
    data = jpeg_with(*extended(packet(alternatives(x_default="Old"))))
    assert (placement(data).alt, bool(placement(data).unwritable)) == ("Old", True)
    with pytest.raises(FormatError, match="extended XMP"):
        written(data)


def test_row_25_a_heic_gets_a_side_file():
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (16, 16))).save(file)
    assert format_of(file.getvalue()) is SIDECAR and ".heic" in SIDECAR.suffixes
    assert SIDECAR.read(SIDECAR.write(b"", {"1": Edit(HARD)}))[0].alt == HARD
    with pytest.raises(FormatError):
        SIDECAR.write(file.getvalue(), {"1": Edit(HARD)})


def test_row_26_a_caption_is_never_alt_text():
    data = saved("JPEG", xmp=packet(alternatives("dc:description", x_default="Photo: A. Agency")))
    assert (placement(data).state, placement(data).caption) == ("missing", "")
    assert b"Photo: A. Agency" in written(data)


@pytest.mark.parametrize("after_index", [False, True])
def test_the_multi_picture_index_follows_the_change(after_index):
    data = SAMPLES["mpo"]
    second = data[data.rindex(b"\xff\xd8\xff") :]
    if after_index:  # the first quantisation table makes way for a packet of its size
        at = data.index(b"\xff\xdb")
        data = data[:at] + segment(XMP_SIGNATURE.ljust(65)) + data[at + 69 :]
    new = written(data)
    first, other = Image.open(io.BytesIO(new)).mpinfo[0xB002]
    assert new[first["Size"] :] == new[new.index(b"MPF\0") + 4 + other["DataOffset"] :] == second


def test_other_languages_stay_and_the_default_s_twin_follows():
    new = written(packet(alternatives(de="Hund", x_default="Dog", en="Dog")), "Cat")
    assert alternatives(x_default="Cat", de="Hund", en="Cat").encode() in new
    cleared = written(new, "")
    assert placement(cleared).state == "missing" and b"Hund" in cleared


@pytest.mark.parametrize(
    "data",
    [
        packet(attributes='core:AltTextAccessibility="Old"'),
        packet("<core:AltTextAccessibility>Old</core:AltTextAccessibility>"),
        packet(alternatives(de="Alt", X_Default="Old")),
        packet(alternatives(x_default="Old")).decode().encode("utf-16"),
        b"\xef\xbb\xbf" + packet(alternatives(x_default="Old")) + b"\r\n\0\0",
        png_with(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(packet(alternatives(x_default="Old")))),
        png_with(b"tEXt", b"Raw profile type xmp\0\nxmp\n 9\n" + packet(alternatives(x_default="Old")).hex().encode()),
    ],
    ids=["attribute", "plain", "upper case", "utf-16", "mark and nuls", "compressed", "hexadecimal"],
)
def test_other_writers_forms_are_read_and_replaced(data):
    assert placement(data).alt == "Old"
    new = written(data)
    assert placement(new).alt == HARD and b"Old" not in new


def test_png_xmp_moves_before_the_pixels():
    new = written(png_with(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + packet()))
    assert new.count(b"iTXt") == 1 and new.index(b"iTXt") < new.index(b"IDAT")


def test_text_over_250_characters_is_kept_whole():
    assert placement(written(SAMPLES["jpeg"], "word " * 100)).alt == "word " * 100


@pytest.mark.parametrize("tags", [{50706: b"\1\4\0\0"}, {33422: b"\0\1\1\2"}])
def test_camera_raw_is_not_written_in_place(tags):
    data = saved("TIFF", tiffinfo=tags)
    assert not TIFF.recognises(data)
    with pytest.raises(FormatError, match="camera raw"):
        TIFF.write(data, {"1": Edit(HARD)})


def test_content_credentials_are_not_broken():
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"caBX", b"jumb")
    for data in (saved("PNG", pnginfo=chunks), jpeg_with(segment(b"JP\0\1\0\0\0\1....jumb....jumdc2pa", 0xEB))):
        assert "signed" in placement(data).unwritable
        with pytest.raises(FormatError, match="signed"):
            written(data)


@pytest.mark.parametrize(
    ("data", "edit", "cause"),
    [
        (b'<!DOCTYPE x [<!ENTITY e "text">]>' + packet(alternatives(x_default="&e;")), Edit("A"), "entities"),
        (saved("JPEG", xmp=packet()[:-5]), Edit("A"), "XMP metadata is damaged"),
        (b"<html/>", Edit("A"), "not XMP"),
        (SAMPLES["png"][:-20], Edit("A"), "damaged"),
        (SAMPLES["bigtiff"][:-20], Edit("A"), "damaged"),
        (SAMPLES["lossy webp"][:-20], Edit("A"), "damaged"),
        (SAMPLES["png"], Edit("a\x01"), "U\\+0001"),
        (SAMPLES["png"], Edit(decorative=True), "decorative"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, edit, cause):
    with pytest.raises(FormatError, match=cause):
        format_of(data).write(data, {"1": edit})


@pytest.mark.parametrize(
    ("xmp", "alt"),
    [
        (packet(alternatives(x_default="A pier") + "<lost:Prefix>1</lost:Prefix>"), "A pier"),
        (packet(alternatives(x_default="A pier") + "<dc:source>Salt & Sea</dc:source>"), "A pier"),
        (packet()[:-5], ""),
        (b"no XML at all", ""),
    ],
    ids=range(4),
)
def test_a_picture_with_malformed_xmp_is_listed_but_not_written(xmp, alt):
    data = saved("JPEG", xmp=xmp)
    assert placement(data).alt == alt
    assert "XMP metadata is damaged" in placement(data).unwritable
    with pytest.raises(FormatError, match="XMP metadata is damaged"):
        written(data)
