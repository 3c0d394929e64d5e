"""The page as its readers get it, in Chromium. Run by ./dev test-reports."""

import base64
import json
import os
import re
import shutil
import unittest

from results import FIGURES, NAMES, SIZES, call, folder, headbench, hostile, needs, nights, panel

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
except ImportError:
    webdriver = None


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = [
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
        "disable-dev-shm-usage",
    ]
    for flag in flags + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@unittest.skipUnless(webdriver, "not installed: selenium")
@needs("chromium", "chromedriver")
class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.open(hostile())

    def open(self, *options):
        headbench("report", *options, "--format=html", "--out=report.html")
        self.address = (folder / "report.html").as_uri()
        self.browser.get("about:blank")
        self.browser.get(self.address)

    def emulate(self, width):
        screen = {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})

    def is_in_view(self, selector):
        return self.each(
            selector, "(top => top > -1 && top < innerHeight)(e.getBoundingClientRect().top)"
        )[0]

    def printed_pages(self):
        """On A4, as text."""
        pdf = self.browser.execute_cdp_cmd(
            "Page.printToPDF", {"paperWidth": 8.27, "paperHeight": 11.69}
        )
        (folder / "printed.pdf").write_bytes(base64.b64decode(pdf["data"]))
        return call("pdftotext", "-layout", "printed.pdf", "-").split("\f")

    def each(self, selector, expression):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.browser.execute_script(script, selector)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_it_requests_nothing_but_itself(self):
        events = [json.loads(e["message"])["message"] for e in self.browser.get_log("performance")]
        requests = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        addresses = {r["request"]["url"] for r in requests if r["documentURL"] == self.address}
        self.assertEqual({a for a in addresses if not a.startswith("data:")}, {self.address})

    def test_every_figure_is_drawn(self):
        self.assertEqual(len(self.each("figure:has(img)", "1")), len(FIGURES))
        self.assertEqual(self.each("img", "e.naturalWidth > 0 || e.alt"), self.each("img", "true"))

    def test_names_stay_text(self):
        shown = set(self.each("td.key", "e.textContent"))
        self.assertEqual(shown, {*NAMES, "truth", "joint", "broken"})
        self.assertEqual(len(self.each("script", "1")), 1)

    def test_a_click_sorts_a_column_with_failures_last(self):
        for descending in [False, True]:
            self.browser.find_element(By.CSS_SELECTOR, "th:nth-child(4) button").click()
            *scores, last = self.each("td:nth-child(4)", "e.dataset.value ?? e.textContent")
            self.assertEqual(scores, sorted(scores, key=float, reverse=descending))
            self.assertEqual(last, "failed")

    def test_it_fits_a_phone(self):
        self.emulate(375)
        for results in [hostile, nights, panel]:
            self.open(results())
            self.browser.execute_script(
                "document.querySelectorAll('details').forEach(d => d.open = true)"
            )
            self.assertLessEqual(self.each("html", "e.scrollWidth")[0], 375)

    def test_it_opens_with_a_regression_and_its_cause(self):
        self.emulate(1280)
        self.open(nights())
        self.assertTrue(self.is_in_view("#gate li"))
        verdict = self.browser.find_element(By.ID, "gate").text
        self.assertIn("The night thursday FAILED", verdict)
        self.assertRegex(
            verdict,
            r"mdn on bumps, regression: .*crps went from .* since wednesday.*components 1, not 2",
        )
        self.browser.find_element(By.PARTIAL_LINK_TEXT, "mdn on bumps").click()
        self.assertTrue(self.is_in_view("#dataset-2"))
        self.assertIn("mdn (regression)", self.browser.find_element(By.ID, "dataset-2").text)

    def test_an_earlier_night_has_its_own_verdict(self):
        self.open(nights(), "--label=tuesday")
        self.assertIn("The night tuesday passed", self.browser.find_element(By.ID, "gate").text)
        self.assertNotIn("wednesday", self.browser.page_source)
        self.open(nights(), "--label=monday")
        self.assertNotIn("passed", self.browser.find_element(By.ID, "gate").text)

    def test_each_score_leads_to_its_dataset_and_the_menu_follows(self):
        self.emulate(1280)
        self.open(nights())
        self.assertTrue(all(self.each("a", "!!document.querySelector(e.getAttribute('href'))")))
        for column, name in [(2, "ar"), (3, "bumps")]:
            self.browser.find_element(By.LINK_TEXT, "Overview").click()
            self.browser.find_element(
                By.CSS_SELECTOR, f"#matrix tr:last-child td:nth-child({column}) a"
            ).click()
            self.assertEqual(self.each(":target h2", "e.textContent"), [name])
            self.assertTrue(self.is_in_view(":target h2") and self.is_in_view("nav"))

    def test_it_has_every_finding_every_explanation_and_the_suite(self):
        self.open(nights(), "--dataset=bumps")
        compared = json.loads(
            headbench("compare", nights(), "mdn", "climatology", "--dataset=bumps", "--format=json")
        )
        findings = [note[4:-1] for note in compared[0]["notes"] if note.startswith("mdn ")]
        self.assertGreater(len(findings), 2)
        self.assertLessEqual(set(findings), set(self.each(".findings li", "e.textContent")))
        terms = {
            term for terms in self.each("section dt", "e.textContent") for term in terms.split(", ")
        }
        headings = {heading.split()[0] for heading in self.each("th", "e.textContent")}
        self.assertLessEqual(headings - {"head"} | {"bold", "±", "truth"}, terms)
        self.assertTrue(
            any("hilltop: values from" in text for text in self.each("dd", "e.textContent"))
        )
        self.assertIn(
            "# <b>Kept</b> with the results", self.browser.find_element(By.ID, "reproduce").text
        )

    @needs("pdftotext")
    def test_paper_has_every_column_and_what_is_folded(self):
        for options in [[nights()], [nights(), "--metric=all"], [hostile(), "--metric=all"]]:
            self.open(*options)
            scores = self.each("td.number", "e.textContent.split(' ')[0]")
            printed = "".join(self.printed_pages())
            self.assertLessEqual(set(scores) - {""}, set(printed.split()))
            for folded in ["Sampled paths", "plugin_hash"]:
                self.assertIn(folded, printed)
            # Chromium shrinks a page that overflows, so its width is measured too.
            self.emulate(688)
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
            widest = max(self.each("table", "e.getBoundingClientRect().right"))
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
            self.assertLessEqual(widest, 688)

    def test_dark_mode_is_dark(self):
        dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
        self.addCleanup(
            self.browser.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"features": []}
        )
        for colour in self.each("body, td, nav", "getComputedStyle(e).backgroundColor"):
            self.assertLess(max(map(int, re.findall(r"\d+", colour))), 60)
        self.assertIn("invert", self.each("img", "getComputedStyle(e).filter")[0])

    def test_a_sweep_has_its_curves_and_no_more_figures_than_a_few_heads(self):
        sweep = f"sweep.width = {list(range(4, 12))}\nsweep.steps = {list(range(1, 9))}"
        (folder / "sweep.toml").write_text(f"[[head]]\nplugin = 'gaussian'\n{sweep}")
        headbench("run", "sweep.toml", "--db=sweep.db", "--dataset=ar:series=100", *SIZES)
        self.open("--db=sweep.db")
        self.assertEqual(len(self.each("tbody tr", "1")), 65)
        self.assertIn("excess_crps against width", self.each("h4", "e.textContent"))
        self.assertLess(len(self.each("img", "1")), 50)
        self.assertIn(
            "16 of the 64 heads", self.browser.find_element(By.TAG_NAME, "figcaption").text
        )
