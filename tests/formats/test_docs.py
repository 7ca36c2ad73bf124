from tests.formats.features import PAGE, current_page


def test_the_tables_of_formats_and_features_are_current():
    """Run `python -m tests.formats.features` to bring them up to date."""
    assert PAGE.read_text(encoding="utf-8") == current_page()
