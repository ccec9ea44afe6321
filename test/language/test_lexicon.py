from collections import Counter
from pathlib import Path

import pytest

from stepgraph.language import lexicon as module
from stepgraph.language.lexicon import key_of, lexicon, use_lexicon
from stepgraph.language.lexicon_files import read_entries
from stepgraph.language.reader import read
from stepgraph.task.errors import InputError


@pytest.fixture
def site(tmp_path):
    def use(text):
        (tmp_path / "site.yaml").write_bytes(text.encode())
        use_lexicon(tmp_path / "site.yaml")

    yield use
    use_lexicon(None)


def test_no_shipped_name_joins_two_groups_of_synonyms():
    files = map(read_entries, Path(module.__file__).with_name("english").glob("*.yaml"))
    groups = Counter(key for file in files for group in file.synonyms for key in {*map(key_of, group)})
    assert [key for key, count in groups.items() if count > 1] == []


def test_a_site_adds_names_kinds_and_verbs_however_the_file_is_saved(site):
    site("\ufeffSynonyms:\r\n  - Tote, KLT\r\nkinds:\r\n  fastener: [rivnut]\r\nactions:\r\n  put: [kit]\r\n")
    assert lexicon().is_a("KLTs", "container")
    assert lexicon().is_a("rivnut", "hardware")
    assert read("kit the rivnut in the KLT")[0].action == "put"
    use_lexicon(None)
    assert not lexicon().is_thing("rivnut")


def test_a_mistake_in_a_sites_file_names_its_line(site):
    with pytest.raises(InputError, match=r"site\.yaml.*3"):
        site("kinds:\n  fastener: rivnut\nsynonims:\n  - tote, klt\n")
