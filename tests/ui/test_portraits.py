"""Portraits: choosing, dropping, keeping and refusing them."""

import base64
import json
import struct
import zlib
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QImageIOHandler, QImageWriter, QPainter
from PySide6.QtWidgets import QApplication

from tests.table import abc
from tests.ui.gm import settle
from tests.written import Written
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file
from tracker.storage.library_entry import LibraryEntry
from tracker.storage.library_merge import Merge
from tracker.ui import portrait_file, portraits

# Later versions of Qt prefer a way to make a drag event that the oldest one lacks.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
RED, BLUE = "#e01010", "#1010e0"


def picture(width=300, height=200, top=RED, bottom=RED):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(top))
    with QPainter(image) as painter:
        painter.fillRect(0, height // 2, width, height, QColor(bottom))
    return image


def hue(colour):
    if colour.saturation() < 150:
        return "grey"
    return "red" if colour.red() > 2 * colour.blue() else "blue"


def hue_at(portrait, x=64, y=64):
    return hue(portraits.pixmap(portrait, 128).toImage().pixelColor(x, y))


def red_in_row(gm, name):
    order = gm.window.order
    row = order.viewport().grab(order.visualRect(order.rows.index(gm.names.index(name)))).toImage()
    colours = [row.pixelColor(x, row.height() // 2) for x in range(row.width() // 4)]
    return sum(each.red() > 200 and each.green() < 40 for each in colours) > 20


def png_that_claims(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0" * 9)) + chunk(b"IEND", b"")


@pytest.fixture
def face(tmp_path, qapp):
    picture().save(str(path := tmp_path / "face.png"))
    return path


def choose(gm, path):
    gm.command("portrait")
    gm.choose_file(path)


def drop(gm, path, point):
    data, window = QMimeData(), gm.window
    data.setUrls([QUrl.fromLocalFile(str(path))])
    point = window.order.viewport().mapTo(window, point)
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, QDragEnterEvent(point, *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(point), *how))
    settle()


def test_one_is_chosen_shown_and_removed_and_each_is_an_undo_step(gm, face):
    choose(gm.sit_at(abc("ettes")), face)
    assert (red_in_row(gm, "A"), red_in_row(gm, "B")) == (True, False)
    gm.command("remove the portrait")
    assert not gm["A"].portrait and not red_in_row(gm, "A")
    gm.press("Ctrl+Z")
    assert hue_at(gm["A"].portrait) == "red"
    gm.press("Ctrl+Z")
    assert not gm["A"].portrait


def test_a_dropped_picture_goes_to_the_row_under_it_or_to_all_that_are_selected_with_it(gm, face):
    drop(gm.sit_at(abc("ettes")), face, gm.spot("B"))
    assert [bool(gm[name].portrait) for name in "ABC"] == [False, True, False]
    gm.click_row("C", Qt.KeyboardModifier.ControlModifier)
    drop(gm, face, gm.spot("C"))
    assert all(gm[name].portrait for name in "ABC")


def test_one_dropped_on_no_row_is_told_where_to_go(gm, face):
    drop(gm.sit_at(abc("ettes")), face, gm.spot("C") + QPoint(0, 100))
    assert "drop it on a combatant's row" in gm.window.status.text()
    assert not any(each.portrait for each in gm.encounter.combatants)


def test_it_goes_with_the_file_a_duplicate_the_library_and_the_party(gm, face):
    choose(gm.sit_at(Written("ettes", "Maren (party)\nHP 20", start=False)), face)
    (name,), kept = gm.selected, gm.window.order.current().portrait
    assert encounter_file.decode(encounter_file.encode(gm.encounter)) == gm.encounter
    gm.command("save to the library")
    gm.command("keep this party")
    gm.press("Ctrl+D")
    assert gm.selected != [name] and gm.window.order.current().portrait == kept
    gm.press("Ctrl+A", "Del", "P")
    assert [each.portrait for each in gm.encounter.combatants] == [kept]
    gm.press("Ctrl+A", "Del")
    gm.command(f"add {name}")
    assert [each.portrait for each in gm.encounter.combatants] == [kept]


def test_an_edit_as_text_leaves_it(gm, face):
    choose(gm.sit_at(abc("ettes")), face)
    kept = gm["A"].portrait
    gm.press("Shift+E", "Ctrl+End", "Return")
    gm.type("Trait Ward: +2 Armour")
    gm.press("Ctrl+Return")
    assert (gm["A"].has("Ward"), gm["A"].portrait) == (True, kept)


def test_a_refusal_is_shown_and_the_old_portrait_stays(gm, face, tmp_path):
    choose(gm.sit_at(abc("ettes")), face)
    before = gm.encounter
    (bad := tmp_path / "photo.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(40))
    drop(gm, bad, gm.spot("A"))
    assert "Cannot use photo.heic as a portrait: it is not a JPEG" in gm.words
    assert gm.encounter is before


@pytest.mark.no_qt_log
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"name,hp\nOrc,9\n", "it is not a JPEG, PNG, WebP, GIF or BMP picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "it is not a JPEG"),
        (png_that_claims(100, 100), "it is damaged"),
        (png_that_claims(30_000, 20_000), "it is 30,000 by 20,000 pixels, and the most is 50 million"),
    ],
    ids=["empty", "text", "svg", "cut short", "huge"],
)
def test_a_bad_picture_is_refused_with_its_cause(qapp, tmp_path, data, cause):
    (path := tmp_path / "orc.png").write_bytes(data)
    with pytest.raises(Refusal, match=f"Cannot use orc.png as a portrait: {cause}"):
        portrait_file.read(path)


def test_a_huge_file_is_refused(face):
    with face.open("ab") as file:
        file.truncate(31_000_000 + 2**20)
    with pytest.raises(Refusal, match="larger than 30 MB"):
        portrait_file.read(face)


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "bmp"])
def test_a_picture_is_known_by_its_content_whatever_its_name(qapp, tmp_path, kind):
    assert picture().save(str(path := tmp_path / "orc.gif"), kind)
    assert hue_at(portrait_file.read(path)) == "red"


def test_a_photograph_is_turned_as_its_camera_says(qapp, tmp_path):
    writer = QImageWriter(str(path := tmp_path / "orc.jpg"))
    writer.setTransformation(QImageIOHandler.Transformation.TransformationRotate90)
    assert writer.write(picture(200, 200, RED, BLUE))
    del writer
    portrait = portrait_file.read(path)
    assert (hue_at(portrait, 20, 64), hue_at(portrait, 108, 64)) == ("blue", "red")


def test_a_tall_picture_keeps_its_head(qapp, tmp_path):
    picture(100, 400, RED, BLUE).save(str(path := tmp_path / "orc.png"))
    assert hue_at(portrait_file.read(path), y=120) == "red"


def test_even_noise_is_kept_small(qapp, tmp_path):
    QImage(Random(1).randbytes(128 * 128 * 3), 128, 128, QImage.Format.Format_RGB888).save(
        str(path := tmp_path / "noise.png")
    )
    assert len(portrait_file.read(path)) <= 6000


@pytest.mark.no_qt_log
@pytest.mark.parametrize(
    "stored",
    [
        "orc.png",
        "龍",
        "AAAA",
        "A" * 400_000,
        *(base64.b64encode(png_that_claims(side, side)).decode() for side in (100, 30_000)),
    ],
    ids=["a path", "not ASCII", "no picture", "long", "cut short", "huge"],
)
def test_a_file_with_a_bad_portrait_opens_and_keeps_it(launch, tmp_path, stored):
    data = json.loads(encounter_file.encode(abc("ettes").encounter))
    data["combatants"][0]["portrait"] = stored
    (path := tmp_path / "fight.encounter").write_text(json.dumps(data))
    gm = launch(path)
    assert gm.names == ["A", "B", "C"] and not red_in_row(gm, "A")
    assert gm["A"].portrait == stored and portraits.pixmap(stored, 32) is None


def test_a_library_entry_keeps_its_portrait_when_a_sheet_updates_it(gm):
    game, library = GAMES["ettes"], gm.session.library

    def entry(hp, portrait):
        return LibraryEntry(
            system=game.id, kind="creature", combatant=game.recruit("Zug", hp, portrait=portrait)
        )

    (entry_id,) = library.add([entry(9, "AAAA")])
    Merge(library, [entry(12, "")]).carry_out("update")
    assert (library[entry_id].combatant.hp, library[entry_id].combatant.portrait) == (12, "AAAA")
