import pytest

from support.page import ChromiumTab, chromium, profile, write_page


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("kit"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def tab(browser, page_file):
    """Shared by a file's tests, since Python takes seconds to start."""
    return ChromiumTab(profile(browser)).visit(page_file).enter()
