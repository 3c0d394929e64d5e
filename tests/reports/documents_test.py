"""Reports as their readers get them: through pdflatex and Chromium. Run by ./dev test-reports."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
except ImportError:
    webdriver = None

BUILD = Path(os.environ.get("HEADBENCH_BUILD", Path(__file__).parents[2] / "build")).resolve()
NAMES = [
    "a_b & 50% {x}",
    "<script>",
    "=1+1",
    'it\'s "quoted" `touch ran` $HOME',
    "[*] \\n\\input{x} &#x; @a ^~|# é 頭",
]
SIZES = ["--contexts=60", "--context=8", "--horizon=4", "--samples=20", "--truth-samples=50"]
FIGURES = [
    "density",
    "density-typical",
    "density-horizon",
    "paths",
    "fan",
    "ranks",
    "steps",
    "cost",
    "denoising",
    "history",
]
SVG_TEXT = "{http://www.w3.org/2000/svg}text"

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"not installed: {', '.join(missing)}")


def call(*words, status=0):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == status, done.stdout[-2000:] + done.stderr
    return done.stdout


def headbench(*words, status=0):
    return call(BUILD / "bin/headbench", *words, status=status)


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    heads = [f"gaussian:steps={1 + 20 * i},name={name}" for i, name in enumerate(NAMES)]
    heads.append("ddpm-joint:steps=5,width=16,levels=8,name=joint")
    heads.append(f"{BUILD}/tests/plugins/faulty/segfaults.so:name=broken")
    run = ["run", "--dataset", "double-well:series=300,name=well", *SIZES]
    headbench(*run, "--head", heads[1], "--label=yesterday")
    headbench(*run, *(f"--head={head}" for head in heads), status=1)


class Files(unittest.TestCase):
    @needs("pdflatex", "pdftotext")
    def test_latex_compiles_with_every_figure_and_shows_names_as_text(self):
        headbench("report", "--format=latex", "--out=table.tex", "--figures=figures")
        headbench("report", "--format=latex", "--out=wide.tex", "--metric=all")
        figures = [rf"\includegraphics[width=5cm]{{figures/well-{name}}}" for name in FIGURES]
        (folder / "paper.tex").write_text(
            r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
            r"\input{table}\begin{table}\caption{All}\input{wide}\end{table}"
            + "\n\n".join(figures)
            + r"\end{document}"
        )
        log = call("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
        self.assertNotIn("Overfull", log)
        text = call("pdftotext", "-l", "1", "paper.pdf", "-")
        for part in ["b & 50% {x}", "<script>", "=1+1", '"quoted"', r"\input{x}", "failed"]:
            self.assertIn(part, text)

    def test_gnuplot_draws_names_and_runs_none(self):
        headbench("report", "--figures=drawn")
        for figure in ["density", "steps"]:
            image = ElementTree.parse(folder / f"drawn/well-{figure}.svg").getroot()
            text = " ".join("".join(image.itertext()).replace("\u2060", "").split())
            for name in NAMES:
                self.assertIn(name, text)

    @needs("pdftotext")
    def test_every_figure_is_well_formed_and_none_is_blank(self):
        headbench("report", "--figures=each")
        for figure in FIGURES:
            with self.subTest(figure):
                image = ElementTree.parse(folder / f"each/well-{figure}.svg").getroot()
                self.assertTrue(any("".join(t.itertext()).strip() for t in image.iter(SVG_TEXT)))
                self.assertTrue(call("pdftotext", f"each/well-{figure}.pdf", "-").strip())

    def test_other_formats_keep_names_as_text(self):
        rows = json.loads(headbench("report", "--format=json"))[0]["rows"]
        self.assertLessEqual(set(NAMES), {row["head"] for row in rows})
        rows = csv.DictReader(headbench("report", "--format=csv").splitlines())
        self.assertIn("'=1+1", [row["head"] for row in rows])
        markdown = headbench("report", "--format=markdown")
        for escaped in [r"\<script\>", r"\`touch ran\`", r"\|", r"a_b \& 50% {x}"]:
            self.assertIn(escaped, markdown)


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
        headbench("report", "--format=html", "--out=report.html")
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)
        cls.address = (folder / "report.html").as_uri()
        cls.browser.get(cls.address)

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
        phone = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.assertLessEqual(self.each("html", "e.scrollWidth")[0], 375)


if __name__ == "__main__":
    unittest.main(verbosity=2)  # which names each test that is skipped
