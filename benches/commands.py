"""Sections that time whole commands: on every rule set, at two sizes and on two threads."""

import csv
import random
import statistics
from collections import defaultdict
from functools import partial
from pathlib import Path

from measure import Run, Word
from subject import CROSSROADS, HORDE, SIEGE, Subject, Table, verdict

RULE_SETS = ["zombies", "chess", "checkers", "russian", "brazilian", SIEGE, CROSSROADS]
SMALL_COMMANDS = ("moves", "route", "rules")
SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]


def duration(seconds: float) -> str:
    """Write a time in a fitting unit."""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def time_commands(subject: Subject, rules: str) -> dict[str, float]:
    """Time each command on one mission: a first move away from the start."""
    name, option = Path(rules).stem, f"--rules={rules}"
    start = [HORDE] if rules == "zombies" else []
    layout = subject.run("moves", *start, option, "--format=csv").rows()[0]["layout"]
    square = subject.run("moves", layout, option, "--format=csv").rows()[0]["from"]
    (subject.meter.folder / f"{name}.txt").write_text(layout, encoding="utf-8")
    campaign = [f"{name}.txt", option]
    playing = [*campaign, "--bots=good,casual", "--games=100"]

    def usual(*words: Word) -> float:
        return statistics.median(subject.run(*words).seconds for _ in range(9))

    times = {
        "moves": usual("moves", layout, option),
        "route": usual("route", layout, square, "d4", option),
        "rules": usual("rules", option),
        "perft --depth 4": usual("perft", layout, option, "--depth=4"),
        "solve --moves 2": usual("solve", *campaign, "--moves=2"),
    }
    for command in ("battle", "missions", "pieces", "check", "tune", "report"):
        out = [f"--out={command}-{name}"] if command in ("tune", "report") else []
        bots = ["--bots=good"] if command == "tune" else []
        options = [*campaign, *bots, "--games=100"] if bots else playing
        times[command] = subject.play(command, *options, *out).seconds
    report = subject.meter.folder / f"report-{name}"
    with (report / "battle.csv").open(encoding="utf-8") as rows:
        game = next(csv.DictReader(rows))["first_game"]
    times["replay"] = usual("replay", game, report / "run.json")
    times["diff"] = usual("diff", report, report)
    return times


def commands(subject: Subject) -> Table:
    """Time every command on every rule set."""
    columns = [time_commands(subject, rules) for rules in RULE_SETS]
    rows = [["command", *(Path(rules).stem for rules in RULE_SETS), "10 ms"]]
    for command in columns[0]:
        times = [column[command] for column in columns]
        judged = verdict(max(times) <= 0.01) if command in SMALL_COMMANDS else ""
        rows.append([f"`{command}`", *map(duration, times), judged])
    return "Commands on one mission, with 100 games of `good` and `casual`", rows


def skirmish(dice: random.Random) -> str:
    """Scatter a few pieces on each side's own ranks."""
    white = zip("KRNP", dice.sample(SQUARES[:24], 4), strict=True)
    black = zip("DZSSS", dice.sample(SQUARES[40:], 5), strict=True)
    pieces = [f"{p}w{at}" for p, at in white] + [f"{p}b{at}" for p, at in black]
    return ",".join(["w", *pieces])


def growth(work: str, runs: dict[int, Run]) -> list[str]:
    """Set the largest of three runs beside the one of a tenth its size."""
    *_, tenth, whole = runs.values()
    times = whole.seconds / tenth.seconds
    most_megabytes = 200 if "report" in work else 100
    seconds = [duration(run.seconds) for run in runs.values()]
    return [
        work,
        *seconds,
        f"{whole.megabytes:.0f} MB",
        f"{times:.1f}×",
        verdict(times <= 11 and whole.megabytes < most_megabytes),
    ]


def growth_heading(counts: list[int]) -> list[str]:
    """Name the columns of `growth`."""
    sizes = [f"{count:,}" for count in counts]
    return ["command", *sizes, "peak memory", "last step", "target"]


def many_games(subject: Subject) -> Table:
    """Grow the games of `easy` on one mission."""
    (subject.meter.folder / "one.txt").write_text(skirmish(random.Random(1)), "utf-8")
    counts = [100, 1_000_000, 10_000_000]
    rows = [growth_heading(counts)]
    for command in ("battle", "missions", "pieces"):
        options = [command, "one.txt", "--bots=easy", "--games"]
        runs = {count: subject.play(*options, count, threads=2) for count in counts}
        rows.append(growth(f"`{command}`", runs))
    return "More games, on two threads", rows


def many_missions(subject: Subject) -> Table:
    """Grow the missions, with ten games of `good` in each row."""
    dice, counts, folder = random.Random(1), [1, 1000, 10_000], subject.meter.folder
    layouts = [skirmish(dice) for _ in range(counts[-1])]
    runs: dict[str, dict[int, Run]] = defaultdict(dict)
    for count in counts:
        campaign, report = folder / f"many-{count}", folder / f"report-{count}"
        campaign.mkdir()
        (campaign / "campaign.toml").write_text('reference = "good"', "utf-8")
        (campaign / "many.txt").write_text("\n".join(layouts[:count]), "utf-8")
        for command, more in [
            ("battle", []),
            ("missions", []),
            ("pieces", [f"--out=pieces-{count}"]),
            ("check", []),
            # Every mission is measured and copied, and none needs a change.
            ("tune", ["--target=0..1", f"--out=tuned-{count}"]),
            ("report", [f"--out={report}"]),
        ]:
            options = ["--bots=good", "--games=10", *more]
            runs[command][count] = subject.play(command, campaign, *options, threads=2)
        runs["solve"][count] = subject.run(
            "solve", campaign, "--moves=2", "--threads=2"
        )
        runs["diff"][count] = subject.run("diff", report, report)
        with (report / "battle.csv").open(encoding="utf-8") as rows:
            game = [row["first_game"] for row in csv.DictReader(rows)][-1]
        runs["replay"][count] = subject.run("replay", game, report / "run.json")
    return "More missions, on two threads", [
        growth_heading(counts),
        *(growth(f"`{command}`", each) for command, each in runs.items()),
    ]


def cost(run: Run) -> list[str]:
    """Write a run's time and memory."""
    return [duration(run.seconds), f"{run.megabytes:.0f} MB"]


def threads(subject: Subject) -> Table:
    """Set two threads beside one. Only the clock can show this."""

    def seconds(options: list[str], count: int) -> float:
        return subject.play("battle", *options, threads=count).seconds

    rows = [["work", "one thread", "two", "ratio", "target", ""]]
    for work, options in [
        ("100,000 short games", ["--bots=random", "--games=100000"]),
        ("200 games of `hard`", ["--bots=hard", "--games=200"]),
        (
            "a few long games among short ones",
            ["--bots=random,easy,expert", "--games=12"],
        ),
    ]:
        one, two = subject.meter.medians(
            [partial(seconds, ["--rules=chess", *options], count) for count in (1, 2)]
        )
        judged = "" if subject.meter.counts_processor else verdict(one / two >= 1.9)
        rows.append(
            [work, duration(one), duration(two), f"{one / two:.2f}×", "1.9×", judged]
        )
    return "Threads, in chess", rows


def jumper(subject: Subject) -> Table:
    """List the moves of a flying jumper in eight directions among 30 enemies."""
    dice, runs, counts = random.Random(1), [], []
    for _ in range(100):
        own, *enemies = dice.sample(SQUARES, 31)
        layout = ",".join([f"w,Dw{own}", *(f"Pb{square}" for square in enemies)])
        options = ["--rules=zombies", "--set=pieces.dame.jumps=Q", "--format=csv"]
        run = subject.meter.run(
            subject.program, "moves", layout, *options, may_refuse=True
        )
        # A child's peak memory starts at this script's own, so no output is kept.
        runs.append(Run(run.seconds, run.megabytes, ""))
        counts.append(run.output.count("\n") - 1)
    worst = Run(
        max(run.seconds for run in runs), max(run.megabytes for run in runs), ""
    )
    refused, most = counts.count(-1), max(counts)
    return '`moves` for `jumps = "Q"` among 30 scattered enemies', [
        ["layouts", "refused", "most moves", "longest time", "peak memory"],
        [str(len(runs)), str(refused), f"{most:,}", *cost(worst)],
    ]


def report(subject: Subject) -> Table:
    """Make the default report."""
    run = subject.play("report", threads=2)
    is_met = run.seconds < 45 and run.megabytes < 200
    judged = "" if subject.meter.counts_processor else verdict(is_met)
    return "The default report, on two threads", [
        ["time", "peak memory", "target", ""],
        [*cost(run), "45 s, 200 MB", judged],
    ]
