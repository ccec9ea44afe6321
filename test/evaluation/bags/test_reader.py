import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stepgraph.bags.inputs import read_messages
from stepgraph.bags.layout import find_bags
from stepgraph.bags.reader import Bag
from stepgraph.task.errors import InputError

TEXTS = [f"step {number}" for number in range(120)]
ENTRIES = [e for n, text in enumerate(TEXTS) for e in ((n, "/image", n), (n + 0.5, "/instruction", text))]
FORMS = [
    ("mcap", None),
    ("mcap", "FILE"),
    ("mcap", "MESSAGE"),
    ("mcap", "STORAGE"),
    ("sqlite3", None),
    ("sqlite3", "FILE"),
    ("sqlite3", "MESSAGE"),
    ("ros1", None),
    ("ros1", "BZ2"),
    ("ros1", "LZ4"),
]


def read(path):
    with Bag(path) as bag:
        topic = next((topic for topic in bag.topics if topic.name == "/instruction"), None)
        return [message.data for _, message in read_messages(bag, topic)], bag.warnings


def storage_file(path):
    return next(file for file in path.iterdir() if file.name != "metadata.yaml") if path.is_dir() else path


@pytest.mark.parametrize(("storage", "compression"), FORMS)
def test_every_form_reads_the_same_as_a_folder_or_a_file(record, storage, compression):
    path = record(ENTRIES, storage=storage, compression=compression)
    assert read(path) == read(storage_file(path)) == (TEXTS, [])
    with Bag(path) as bag:
        images = bag.topics[0]
        assert bag.message(images, 7).data.tolist() == [7] * 256
        assert images.entries["stamp"].tolist() == images.times.tolist()


@pytest.mark.parametrize("storage", ["mcap", "sqlite3", "ros1"])
def test_a_bag_cut_short_gives_its_start_and_a_warning(record, storage):
    path = record(ENTRIES, storage=storage)
    file = storage_file(path)
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 7 // 10])
    texts, warnings = read(path)
    assert 30 < len(texts) < len(TEXTS)
    assert texts == TEXTS[: len(texts)]
    assert "cut short" in warnings[0]


@pytest.mark.parametrize(("storage", "compression"), FORMS)
def test_wherever_a_bag_is_cut_no_loss_is_silent(record, storage, compression):
    file = storage_file(record(ENTRIES, storage=storage, compression=compression))
    whole = file.read_bytes()

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(st.floats(0, 1))
    def check(share):
        file.write_bytes(whole[: int(len(whole) * share)])
        try:
            texts, warnings = read(file)
        except InputError as error:
            assert file.name in str(error)
        else:
            assert texts == TEXTS[: len(texts)]
            assert warnings or texts == TEXTS

    check()


def test_split_files_are_one_bag_in_numeric_order_even_without_metadata(record, tmp_path):
    (tmp_path / "split").mkdir()
    for part in range(12):
        piece = record(ENTRIES[20 * part : 20 * part + 20], name=f"parts/{part}")
        shutil.copy(storage_file(piece), tmp_path / f"split/split_{part}.mcap")
    assert find_bags(tmp_path / "split") == [tmp_path / "split"]
    assert len(find_bags(tmp_path / "parts")) == 12
    texts, warnings = read(tmp_path / "split")
    assert texts == TEXTS
    assert "metadata.yaml is missing" in warnings[0]


def test_fewer_messages_than_the_metadata_declares_is_told(record):
    path = record(ENTRIES, storage="sqlite3")
    with closing(sqlite3.connect(storage_file(path))) as database, database:
        database.execute("DELETE FROM messages WHERE id > 200")
    assert read(path) == (TEXTS[:100], ["read 200 of the 240 messages that it should hold"])


def test_a_bag_that_lost_its_files_is_not_passed_over(record, tmp_path):
    path = record(ENTRIES)
    storage_file(path).unlink()
    assert find_bags(tmp_path) == [path]
    with pytest.raises(InputError, match=r"no \.mcap"):
        Bag(path)


def test_a_humble_bag_has_no_type_definitions(record):
    path = record(ENTRIES, storage="sqlite3")
    with closing(sqlite3.connect(storage_file(path))) as database, database:
        database.execute("DROP TABLE message_definitions")
        database.execute("ALTER TABLE topics DROP COLUMN type_description_hash")
    assert read(path) == (TEXTS, [])


def test_what_is_no_bag_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "fake.mcap").write_text("hello")
    (tmp_path / "fake.db3").write_text("hello" * 100)
    for name, cause in [
        ("gone", "no such"),
        ("notes.txt", "not a bag"),
        ("fake.mcap", "not an MCAP"),
        ("fake.db3", "not a database"),
    ]:
        with pytest.raises(InputError, match=cause):
            Bag(tmp_path / name)


def test_bags_recorded_by_rosbag2_are_read_whole(shared):
    counts = {}
    for path in find_bags(shared / "data/bags"):
        with Bag(path) as bag:
            counts[bag.name] = bag.message_count
            assert len(bag.warnings) == ("no-metadata" in bag.name)
    assert sorted(counts.values()) == [10, 10, 20, 20, 3177, 6074]
