"""WebKit and Firefox, driven by Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.databases import need

MADE, MISSED = '//*[@aria-labelledby="pad-made"]', '//*[@aria-labelledby="pad-missed"]'
# Selenium's own class for WebKitGTK calls Selenium in a way that it has deprecated.
despite_deprecation = pytest.mark.filterwarnings(
    "ignore:setting remote_server_addr:DeprecationWarning"
)
# A live update can replace a control, and the shield against double taps can cover it.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
NOTE_FAULTS = """
  const note = (fault) => sessionStorage.setItem("fault", fault);
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
"""
CENTER = "arguments[0].scrollIntoView({block: 'center'})"
TEXTS = """
  return [...document.querySelectorAll(arguments[0])]
    .filter((element) => element.getClientRects().length)
    .map((element) => element.innerText.trim().replace(/\\s+/g, " "));
"""


def at_home(folder):
    """An environment in which a browser's profile, caches and downloads stay in one folder."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return {**kept, "HOME": str(folder)}


@contextmanager
def display(program):
    command = [program, "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    advice = "WebKit's tests need WebKitWebDriver and Xvfb (apt install webkit2gtk-driver xvfb)."
    program, xvfb = (need(shutil.which(name), advice) for name in ("WebKitWebDriver", "Xvfb"))
    with display(xvfb) as screen:
        env = {**at_home(folder), "DISPLAY": screen, "GDK_BACKEND": "x11"}
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program, env=env)) as driver:
            yield driver


@contextmanager
def firefox(folder):
    advice = "Firefox's tests need Firefox and geckodriver on PATH (conda-forge has geckodriver)."
    options = webdriver.FirefoxOptions()
    options.binary_location = need(shutil.which("firefox-esr") or shutil.which("firefox"), advice)
    options.add_argument("-headless")
    options.set_preference("browser.download.alwaysOpenPanel", False)
    # Given a driver's path, Selenium downloads nothing.
    program = need(shutil.which("geckodriver"), advice)
    service = webdriver.FirefoxService(program, env=at_home(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver


class Tab:
    """What a person does in a browser's tab. Each step waits for the page, as Playwright's do."""

    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        self.run = driver.execute_script

    def open(self, path):
        self.driver.get(self.server.url + path)
        self.run(NOTE_FAULTS)

    def open_as(self, person, page=""):
        self.open("/offline")
        self.driver.delete_all_cookies()
        for name, value in person.http.cookies.items():
            self.driver.add_cookie({"name": name, "value": value})
        self.open(person.path(page))

    def until(self, condition, wanted):
        try:
            WebDriverWait(self.driver, 15, 0.1, NOT_YET).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"Waited for {wanted}, on {self.texts('body')}") from None

    def tap(self, name, within=""):
        """`within` is an XPath."""
        named = f'[@aria-label="{name}" or .//text()[normalize-space()="{name}"]][not(@disabled)]'
        path = f"{within}//*[self::a or self::button or self::summary]{named}"

        def tapped():
            for control in self.driver.find_elements(By.XPATH, path):
                if control.is_displayed():
                    # A driver scrolls it only to the edge, which the tabs cover.
                    self.driver.execute_script(CENTER, control)
                    control.click()
                    return True
            return False

        self.until(tapped, name)

    def texts(self, selector):
        return self.run(TEXTS, selector)

    def shows(self, selector, *texts):
        """With no texts, nothing that matches is on the screen."""
        self.until(lambda: self.texts(selector) == list(texts), f"{texts} in {selector}")

    @property
    def fault(self):
        return self.run("return sessionStorage.getItem('fault')")
