import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.site import Visitor
from world.records.models import DreamRecord


def upload(browser, content):
    file = SimpleUploadedFile("dream.toml", content)
    return browser.submit("/account/dreams", character=browser.characters[0], file=file)


def download(browser):
    (link,) = (one for one in browser.page("/account/").links if one.endswith(".toml"))
    return browser.get(link).content


def test_a_dream_file_goes_out_and_comes_back_the_same(mira, tobias):
    mira.do("dream new Mill", "room desc Farine, déjà.%rAnd dust.", "dig Loft=up,down")
    file = download(Visitor("Mira"))
    assert file.decode().strip() in mira.do("dream export")
    browser = Visitor("Tobias")
    assert "Mill is Tobias's, and private." in upload(browser, file)
    assert download(browser) == file
    assert "Tavern" in tobias.room
    assert "Farine, déjà." in tobias.do("goto Mill")


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"format = 1\nname = <xss>", "Line 2"), (b"#" * 10_000_001, "at most 10,000,000 bytes")],
    ids=["malformed", "too large"],
)
def test_a_bad_file_is_refused_with_its_reason(mira, content, why):
    assert why in upload(Visitor("Mira"), content)
    assert not DreamRecord.objects.filter(starter=None).exists()


def test_an_upload_counts_against_the_quota(configure, mira):
    configure(dreams_per_player=1)
    mira.do("dream new Mill")
    browser = Visitor("Mira")
    assert "you have them all" in upload(browser, download(browser))


def test_a_player_can_download_their_data(mira):
    mira.do(":writes a line.")
    archive = zipfile.ZipFile(io.BytesIO(Visitor("Mira").post("/account/export").getvalue()))
    assert b"writes a line." in archive.read("mira/posts.jsonl")
