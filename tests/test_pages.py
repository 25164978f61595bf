"""The viewer and the report, in headless Chromium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

import spacy_oie
from spacy_oie.cli import main

TEXT = "😀 Osk Tarvin repaired the bridge. The firm did not sell </script><img src=x onerror=alert(1)> lamps."


@pytest.fixture(scope="module")
def browser():
    driver, chromium = shutil.which("chromedriver"), shutil.which("chromium")
    if not (driver and chromium):
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync"
    for flag in flags.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        opened.set_window_size(1300, 1000)
        yield opened


def shown(browser, selector):
    return [element.text for element in browser.find_elements(By.CSS_SELECTOR, selector)]


def test_viewer(browser, rules, tmp_path):
    (tmp_path / "page.html").write_text(
        spacy_oie.render(rules.pipe([TEXT, "😀😀 Hello. Ada sold maps."])).html, "utf-8"
    )
    browser.get((tmp_path / "page.html").as_uri())
    assert "</script><img src=x" in shown(browser, "#text")[0] and not shown(browser, "img")
    ActionChains(browser).move_to_element(browser.find_elements(By.CSS_SELECTOR, "#triples tbody tr")[-1]).perform()
    assert shown(browser, "#text mark") == ["Ada", "sold", "maps"]
    browser.find_element(By.ID, "search").send_keys("BRIDGE")
    assert shown(browser, "#triples td:nth-child(2)") == ["repaired"]
    assert len(shown(browser, "#graph .node")) == 2
    browser.find_element(By.ID, "confidence").send_keys(webdriver.Keys.END)
    assert shown(browser, "#count") == ["No triples"]
    assert browser.get_log("browser") == []


def test_viewer_in_a_notebook(browser, rules, tmp_path):
    (tmp_path / "cell.html").write_text(spacy_oie.render(rules("Ada sold maps."))._repr_html_(), "utf-8")
    browser.get((tmp_path / "cell.html").as_uri())
    browser.switch_to.frame(0)
    assert shown(browser, "#text mark") == ["Ada", "sold", "maps"]
    browser.switch_to.default_content()


def test_report(browser, labelled, tmp_path):
    assert main(["evaluate", str(labelled), "--style", "facts", "--report", str(tmp_path / "report.html")]) == 0
    browser.get((tmp_path / "report.html").as_uri())
    assert len(shown(browser, "#scores tr")) == 3 and len(shown(browser, "svg")) == 3
    browser.find_element(By.ID, "search").send_keys("lucy park is the owner")
    assert shown(browser, "#sentences td:nth-child(3)") == ["Lucy Park | is the owner of | Toyota"]
    assert browser.get_log("browser") == []
