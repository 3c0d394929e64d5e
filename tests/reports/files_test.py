"""Tables and figures as a paper takes them. Run by ./dev test-reports."""

import csv
import datetime
import itertools
import json
import re
import shutil
import unittest
from xml.etree import ElementTree

from results import (
    FIGURES,
    NAMES,
    SIZES,
    SOURCE,
    SPIKE,
    START,
    call,
    folder,
    headbench,
    hostile,
    load,
    needs,
    nights,
    panel,
)

SVG_TEXT = "{http://www.w3.org/2000/svg}text"


def numbers(name):
    with (folder / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def layout(pdf):
    """The page's width and height in points, and each word with its box."""
    text = call("pdftotext", "-bbox", pdf, "-")
    size = re.search(r'<page width="(.*?)" height="(.*?)"', text).groups()
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', text)
    return [*map(float, size)], [(word, *map(float, box)) for *box, word in found]


class Paper(unittest.TestCase):
    @needs("pdflatex", "pdftotext")
    def test_the_manuals_commands_give_one_page_of_two_columns(self):
        shutil.copytree(SOURCE / "docs/examples", folder / "paper")
        study = folder / "paper/study.toml"
        study.write_text(re.sub(r"\[0.001.*\]", "[0.003, 0.01]", study.read_text()))
        manual = (SOURCE / "docs/reports.md").read_text()
        commands = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
        small = " ".join(["--all steps=30,width=8,average=0", *SIZES])
        log = call(
            "sh", "-ec", "cd paper\n" + commands.replace("bench run ", f"bench run {small} ")
        )
        self.assertIn("(1 page", log)
        self.assertNotIn("Overfull", log)
        text = call("pdftotext", "-layout", "paper/paper.pdf", "-")
        self.assertRegex(text, r"(?s)mean rank.*Truth.*Gaussian.*MDN.*Flow matching.*DDPM")
        for part in ["10,000", "Barrier", "training series", "network calls", "Spline flow"]:
            self.assertIn(part, text)
        calls = numbers("paper/figures/double-well-curve-calls")
        self.assertEqual(
            [row["x"] for row in calls if row["series"] == "DDPM"], ["2", "4", "8", "16", "32"]
        )


class Figures(unittest.TestCase):
    @needs("pdftotext")
    def test_each_fits_a_column_and_no_labels_collide(self):
        for results in [hostile, nights, panel]:
            headbench("report", results(), "--figures=all")
        files = sorted((folder / "all").glob("*.pdf"))
        self.assertGreater(len(files), 30)
        for pdf in files:
            with self.subTest(pdf.name):
                (width, height), words = layout(pdf)
                self.assertAlmostEqual(width, 3.25 * 72, delta=1)
                for word, left, top, right, bottom in words:
                    self.assertTrue(
                        -1 < left < right < width + 1 and -1 < top < bottom < height + 1, word
                    )
                for a, b in itertools.combinations(words, 2):
                    across, down = (
                        min(a[3], b[3]) - max(a[1], b[1]),
                        min(a[4], b[4]) - max(a[2], b[2]),
                    )
                    self.assertFalse(across > 1 and down > 1, (a, b))
                self.assertTrue(numbers(pdf.with_suffix("")))
                self.assertTrue(pdf.with_suffix(".txt").read_text().strip().endswith("."))

    def test_sixteen_heads_beside_a_point_mass_are_drawn(self):
        heads = [f"--head=gaussian:steps={steps}" for steps in range(1, 17)]
        dataset = "--dataset=censored:series=100,name=dry"
        headbench("run", "--db=many.db", dataset, *heads, *SIZES)
        headbench("report", "--db=many.db", "--figures=many")
        series = {row["series"].split()[0] for row in numbers("many/dry-density")}
        self.assertEqual(len(series), 17)

    def test_heads_in_one_panel_have_different_colours(self):
        headbench("report", hostile(), "--figures=colours")
        image = (folder / "colours/well-cost.svg").read_text()
        colours = set(re.findall(r"<use [^>]*color='(rgb\(.*?\))'", image))
        self.assertEqual(len(colours), len(NAMES) + 1)

    def test_the_first_figure_has_the_wells_two_bumps_and_a_point_mass(self):
        sizes = ["--contexts=300", "--horizon=1", "--dataset=double-well:series=300,name=well"]
        headbench("run", "--db=well.db", "--head=mse:steps=1,name=mse", *sizes)
        headbench("report", "--db=well.db", "--figures=first")
        rows = numbers("first/well-density")
        truth = [(float(r["x"]), float(r["y"])) for r in rows if r["series"] == "truth"]
        valley = min(y for x, y in truth if abs(x) < 0.3)
        for side in [-1, 1]:
            self.assertGreater(max(y for x, y in truth if x * side > 0.5), 1.5 * valley)
        self.assertEqual([r["y"] for r in rows if r["series"] == "mse (point mass)"], ["1"])

    def test_real_data_stands_at_its_dates_with_the_worst_forecast(self):
        headbench("report", panel(), "--figures=real")
        rows = [r for r in numbers("real/load-fan") if r["series"] in {"context", "observed"}]
        for row in rows:
            series = re.search(r": (north|south) from", row["panel"])[1]
            hour = (datetime.datetime.fromisoformat(row["x"]) - START) // datetime.timedelta(
                hours=1
            )
            self.assertAlmostEqual(float(row["y"]), load(series, hour), delta=0.001)
        worst = [float(r["y"]) for r in rows if r["panel"].startswith("climatology, worst")]
        self.assertAlmostEqual(max(worst), load("south", SPIKE), delta=0.001)
        for part in ["Load (MW)", " Mar<"]:
            self.assertIn(part, (folder / "real/load-fan.svg").read_text())

    def test_a_history_names_its_nights_and_stops_at_the_one_reported(self):
        headbench("report", nights(), "--label=wednesday", "--figures=wednesday")
        rows = [r for r in numbers("wednesday/bumps-history") if r["panel"] == "mdn (regression)"]
        marks = [(row["series"], row["x"]) for row in rows]
        nightly = [("score", night) for night in ["monday", "tuesday", "wednesday"]]
        self.assertEqual(marks, [*nightly, ("alarm", "wednesday")])

    def test_a_history_takes_a_trial_that_has_been_renamed(self):
        shutil.copy(folder / hostile().removeprefix("--db="), folder / "renamed.db")
        trial = re.search(r"(?m)^\S+Z", headbench("labels", "--db=renamed.db"))[0]
        headbench("rename", "--db=renamed.db", "--label", trial, "new")
        headbench("report", "--db=renamed.db", "--figures=renamed")
        self.assertEqual(
            [row["x"] for row in numbers("renamed/well-history")], ["yesterday", "new"]
        )

    def test_files_of_earlier_formats_are_drawn(self):
        for name in ["format_1", "format_2"]:
            headbench("report", f"--db={SOURCE}/tests/data/{name}.db", f"--figures={name}")
            self.assertTrue(any((folder / name).glob("*-density.pdf")))


class Names(unittest.TestCase):
    @needs("pdflatex", "pdftotext")
    def test_latex_compiles_with_every_figure_and_shows_names_as_text(self):
        headbench("report", hostile(), "--format=latex", "--out=table.tex", "--figures=figures")
        headbench("report", hostile(), "--format=latex", "--out=wide.tex", "--metric=all")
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
        headbench("report", hostile(), "--figures=drawn")
        for figure in ["density", "steps"]:
            image = ElementTree.parse(folder / f"drawn/well-{figure}.svg").getroot()
            text = " ".join("".join(image.itertext()).replace("\u2060", "").split())
            for name in NAMES:
                self.assertIn(name, text)

    @needs("pdftotext")
    def test_every_figure_is_well_formed_and_none_is_blank(self):
        headbench("report", hostile(), "--figures=each")
        for figure in FIGURES:
            with self.subTest(figure):
                image = ElementTree.parse(folder / f"each/well-{figure}.svg").getroot()
                self.assertTrue(any("".join(t.itertext()).strip() for t in image.iter(SVG_TEXT)))
                self.assertTrue(call("pdftotext", f"each/well-{figure}.pdf", "-").strip())

    def test_other_formats_keep_names_as_text(self):
        rows = json.loads(headbench("report", hostile(), "--format=json"))[0]["rows"]
        self.assertLessEqual(set(NAMES), {row["head"] for row in rows})
        rows = csv.DictReader(headbench("report", hostile(), "--format=csv").splitlines())
        self.assertIn("'=1+1", [row["head"] for row in rows])
        markdown = headbench("report", hostile(), "--format=markdown")
        for escaped in [r"\<script\>", r"\`touch ran\`", r"\|", r"a_b \& 50% {x}"]:
            self.assertIn(escaped, markdown)
