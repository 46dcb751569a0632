"""Check report.html in the Chromium on the PATH, and users' names in every output.

Usage: page.py PATH_OF_EVENMATCH
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from playwright.sync_api import Page, expect, sync_playwright

FORMULA = "=1+1"
MARKUP = "<i class=\"mine\">'a' & `b`"
TITLE = '</script></title><!-- <b class="mine">"Bold"</b> &amp;'
PIECE = "<b class='mine'>ox"
RUN = ["game", "--games", "60", "--bots", "easy,good", "--store", "none"]
PHONE_WIDTH = 360


def run(program: str, folder: Path, *arguments: str) -> str:
    """Return the output of a command. Only `check` may find a failure."""
    result = subprocess.run(
        [program, *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=False,
        timeout=300,
    )
    if result.returncode not in ((0, 1) if arguments[0] == "check" else (0,)):
        sys.exit(f"{arguments} failed:\n{result.stderr}")
    return result.stdout


def write_campaign(folder: Path) -> None:
    """Write missions with awkward names, and with each kind of capture."""
    folder.mkdir()
    (folder / "campaign.toml").write_text(f"name = {json.dumps(TITLE)}\n")
    (folder / "rules.toml").write_text(
        f'extends = "zombies"\n[pieces.{json.dumps(PIECE)}]\n'
        'letter = "X"\nvalue = 4\nmoves = "mK"\nshoots = "DA"\n'
    )
    layouts = {
        FORMULA: "w,Kwe1,Xwd2,Pwa2,Pwb2,Pwc2,Cbd8,Zbb6,Zbf6,*h4",
        MARKUP: "w,Kwe1,Qwd1,Pwe2,Pwf2,Sbb6,Sbd6,Zbf6,Xbe8",
    }
    for stem, layout in layouts.items():
        (folder / f"{stem}.toml").write_text(
            f'name = {json.dumps(TITLE)}\nlayout = "{layout}"\ntarget = [0, 0.001]\n'
        )


def check_files(folder: Path) -> None:
    """Names are whole in CSV and JUnit, and no cell is a formula."""
    for name in ("missions", "difficulty", "battle"):
        path = folder / "reports" / "latest" / f"{name}.csv"
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))[1:]
        assert {row[0] for row in rows} == {f"'{FORMULA}", MARKUP}, name
    junit = ElementTree.parse(folder / "junit.xml")
    assert {FORMULA, MARKUP, PIECE} <= {
        case.get("name") for case in junit.iter("testcase")
    }


def check_names(page: Page) -> None:
    """Names show as they were typed, and make no element."""
    expect(page.locator(".mine")).to_have_count(0)
    assert page.title().startswith(TITLE)
    expect(page.locator("h1")).to_have_text(TITLE)
    expect(page.locator(".mission .name b")).to_have_text([TITLE, TITLE])
    ids = page.locator(".mission .name small").all_inner_texts()
    assert sorted(ids) == sorted([FORMULA, MARKUP]), ids
    expect(page.locator("#findings ol")).to_contain_text(MARKUP)
    expect(page.locator("#pieces")).to_contain_text(PIECE)


def shown_pieces(page: Page) -> set[str]:
    """Return the viewer's pieces as a layout writes them."""
    pieces: list[list[str]] = page.locator(".scene use:not(.ghost)").evaluate_all(
        "all => all.map(use => ['href', 'x', 'y'].map(key => use.getAttribute(key)))"
    )
    return {
        f"{glyph[2]}{glyph[1]}{'abcdefgh'[int(x)]}{8 - int(y)}"
        for glyph, x, y in pieces
        if glyph != "#taken"
    }


def pieces_of(layout: str) -> set[str]:
    """Return the pieces of a layout, without its walls."""
    return {token for token in layout.split(",")[1:] if not token.startswith("*")}


def shown_game(page: Page, program: str, folder: Path) -> dict[str, Any]:
    """Return the viewer's game, as the command under it replays it."""
    command = page.locator(".caption:visible .command").inner_text().split()
    game: dict[str, Any] = json.loads(
        run(program, folder, *command[1:], "--format", "json")
    )
    return game


def check_viewer(page: Page, program: str, folder: Path) -> None:
    """Every game ends as `replay` says, and one is held to it at each ply."""
    for index in range(page.locator("#viewer option").count()):
        page.locator("#viewer select").select_option(index=index)
        page.get_by_role("button", name="End", exact=True).dispatch_event("click")
        game = shown_game(page, program, folder)
        assert shown_pieces(page) == pieces_of(game["moves"][-1]["layout"]), game["id"]
        expect(page.locator(".move")).to_contain_text(game["ending"])

    page.get_by_role("button", name="A typical failure").last.click()
    expect(page.locator("dialog #viewer")).to_be_visible()
    game = shown_game(page, program, folder)
    assert shown_pieces(page) == pieces_of(game["layout"])
    page.get_by_role("button", name="Next move").click()
    assert shown_pieces(page) == pieces_of(game["moves"][0]["layout"])
    page.keyboard.press("ArrowLeft")
    for move in game["moves"]:
        page.keyboard.press("ArrowRight")
        assert shown_pieces(page) == pieces_of(move["layout"]), move
    page.keyboard.press("ArrowRight")
    plies = len(game["moves"])
    expect(page.locator(".move")).to_contain_text(f"Ply {plies} of {plies}")
    page.keyboard.press("Escape")
    expect(page.locator("#findings #viewer")).to_be_visible()


def check_long_list(page: Page, program: str, folder: Path) -> str:
    """A long campaign can be searched, and its cards open. Return its address."""
    lines = [f"w,Qw{file}{rank},Sbe8" for file in "abcdefgh" for rank in "1234"]
    (folder / "many.txt").write_text("\n".join(lines))
    run(program, folder, "report", "many.txt", *RUN[1:], "--out", "many")
    address = (folder / "many" / "report.html").as_uri()
    page.goto(address)
    page.get_by_role("searchbox").fill("many:27")
    page.locator(".mission:visible summary").click()
    expect(page.get_by_role("img", name=lines[26])).to_be_visible()
    return address


def main() -> None:
    """Make a report, and look at it."""
    program = str(Path(sys.argv[1]).resolve())
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_campaign(folder / "game")
        run(program, folder, "report", *RUN, "--seed", "2")
        run(program, folder, "report", *RUN)
        run(program, folder, "check", *RUN, "--junit", "junit.xml")
        check_files(folder)

        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        errors: list[str] = []
        requests: list[str] = []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: requests.append(request.url))
        address = (folder / "reports" / "latest" / "report.html").as_uri()
        page.goto(address)
        check_names(page)
        check_viewer(page, program, folder)
        page.set_viewport_size({"width": PHONE_WIDTH, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH
        other = check_long_list(page, program, folder)
        assert not errors, errors
        assert requests == [address, other], requests
        browser.close()
    print("The page loads alone, replays its games, and shows names as text.")


if __name__ == "__main__":
    main()
