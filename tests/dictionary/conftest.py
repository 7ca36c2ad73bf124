import pytest

from gridwork.dictionary.local import LocalDictionary
from gridwork.dictionary.store import Store


@pytest.fixture
def words(tmp_path, database_url):
    """The dictionary service's work, on each kind of database."""
    dictionary = LocalDictionary(Store(tmp_path, database_url))
    yield dictionary
    dictionary.store.database.close()
