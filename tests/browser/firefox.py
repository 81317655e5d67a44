"""A headless Firefox, driven by geckodriver, with its background services turned off."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

# geckodriver turns off updates, telemetry and safe browsing itself.
_QUIET = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# Without this, a released Firefox ignores the last of those.
_ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}


def is_installed():
    return all(map(shutil.which, ("firefox", "geckodriver")))


@contextmanager
def running(preferences=None):
    """The driver, and a list of the script errors so far."""
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in (_QUIET | (preferences or {})).items():
        options.set_preference(name, value)
    # Given a path, Selenium neither looks for a driver to download nor reports its use.
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=os.environ | _ENVIRONMENT)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1366, 854)
        errors = []
        driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
        yield driver, errors


def until(driver, expression, *arguments):
    """Waits for a JavaScript expression to be true, and gives its value."""
    return WebDriverWait(driver, 60, poll_frequency=0.1).until(
        lambda _: driver.execute_script(f"return {expression}", *arguments), expression
    )
