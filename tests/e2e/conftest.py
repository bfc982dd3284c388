import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture(autouse=True)
def own_folder_and_no_process_left(tmp_path, monkeypatch):
    from harness import started_processes, wait_until

    monkeypatch.chdir(tmp_path)
    yield
    wait_until(lambda: not started_processes())


@pytest.fixture(scope="module")
def one_browser(tmp_path_factory):
    from browser import CHROMIUM, Browser

    if not CHROMIUM:
        pytest.skip("no Chromium on PATH, so no page is driven")
    browser = Browser(CHROMIUM, tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()
