"""What a user can do with a page, and see on it."""

import json
import shutil

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

FLAGS = [
    "--headless=new",
    "--no-sandbox",  # CI may run as root.
    "--disable-dev-shm-usage",
    "--use-angle=swiftshader",  # WebGL with no GPU.
    "--enable-unsafe-swiftshader",
    "--window-size=1500,1250",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.driver.get("about:blank")
        self.requests()

    def open(self, file):
        self.driver.get(file.as_uri())
        self.wait_for("document.body.dataset.ready")

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def wait_for(self, expression):
        WebDriverWait(self.driver, 120, poll_frequency=0.05).until(lambda _: self.value(expression))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.value("[...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector)

    def choose(self, selector, label):
        Select(self.find(selector)).select_by_visible_text(label)

    def trace(self, plot, name, keys="x, y, z"):
        """The coordinates, or other `keys`, of the trace with this name, type or meta, or None."""
        matches = "(t) => [t.name, t.type, t.meta].includes(arguments[1])"
        found = f"document.getElementById(arguments[0]).data.filter({matches})"
        return self.value(f"{found}.map(({{ {keys} }}) => ({{ {keys} }}))[0]", plot, name)

    def on_screen(self, plot, x, y):
        """Where a point of a flat plot is in the window."""
        area = self.value("arguments[0].getBoundingClientRect().toJSON()", self.find(f"#{plot} .nsewdrag"))
        (left, right), (low, high) = self.value(
            "[arguments[0].layout.xaxis.range, arguments[0].layout.yaxis.range]", self.find(f"#{plot}")
        )
        across, up = (x - left) / (right - left), (y - low) / (high - low)
        return round(area["left"] + across * area["width"]), round(area["bottom"] - up * area["height"])

    def point_at(self, plot, x, y):
        actions = webdriver.ActionChains(self.driver, duration=20)
        actions.w3c_actions.pointer_action.move_to_location(*self.on_screen(plot, x, y))
        actions.perform()

    def click_at(self, plot, x, y):
        self.point_at(plot, x, y)
        webdriver.ActionChains(self.driver).pause(0.1).click().perform()

    def drag(self, plot, start, end):
        (x0, y0), (x1, y1) = self.on_screen(plot, *start), self.on_screen(plot, *end)
        actions = webdriver.ActionChains(self.driver, duration=20)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(x0, y0).pointer_down().move_to_location((x0 + x1) // 2, (y0 + y1) // 2)
        mouse.move_to_location(x1, y1).pointer_up()
        actions.perform()

    def errors(self):
        """Since the last call. A request that the page's own policy blocks is among them."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def requests(self):
        """Since the last call, without those that a page answers from its own bytes."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        urls = [each["params"]["request"]["url"] for each in events if each["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith(("blob:", "data:"))]
