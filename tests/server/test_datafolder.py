import os
import re
import stat
from importlib.resources import files

import pytest

from server.datafolder import CannotStart, DataFolder
from world.config import Config, Limits


def test_the_settings_file_shows_every_limit_at_its_default(tmp_path):
    template = files("server").joinpath("dreamhall.toml").read_text()
    limits = template[template.index("[limits]") :]
    uncommented, shown = re.subn(r"(?m)^# (?=\w+ = )", "", limits)
    folder = DataFolder(tmp_path)
    folder.config_file.write_text(uncommented)
    assert folder.read_config().limits == Limits()
    assert shown == len(Limits.__struct_fields__)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_may_be_saved_by_any_editor(tmp_path, encoding):
    folder = DataFolder(tmp_path)
    folder.config_file.write_bytes('name = "Café"\r\n'.encode(encoding))
    assert folder.read_config() == Config(name="Café")


def test_a_folder_is_locked_until_let_go_and_keeps_its_key(tmp_path):
    folder = DataFolder(tmp_path / "a" / "data")
    lock = folder.claim()
    key = folder.read_secret()
    with pytest.raises(CannotStart, match="already using"):
        folder.claim()
    os.close(lock)
    os.close(folder.claim())
    assert folder.read_secret() == key


@pytest.mark.parametrize(("contents", "mode"), [([], 0o700), (["notes.txt"], 0o755)])
def test_only_an_empty_folder_is_closed_to_others(tmp_path, contents, mode):
    tmp_path.chmod(0o755)
    for name in contents:
        (tmp_path / name).touch()
    os.close(DataFolder(tmp_path).claim())
    assert stat.S_IMODE(tmp_path.stat().st_mode) == mode
