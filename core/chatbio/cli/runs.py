"""The commands that analyse a case."""

from dataclasses import replace
from typing import Annotated

import typer

from chatbio.cli import options as opt
from chatbio.cli.groups import Analysing, with_groups
from chatbio.cli.populations import attach_all, opened, point_out_own_people
from chatbio.cli.terminal import group, progress_bar, say, show_table, warn, write_json
from chatbio.errors import SettingError
from chatbio.model import ENFSI_SCALE, Question, VerbalScale

QuestionOption = Annotated[Question, typer.Option(case_sensitive=False, help="What to find out.")]
Which = Annotated[str, typer.Argument(metavar="RUN", help="Its number or name.")]

app = group()


@app.command()
@with_groups
def lock(
    path: opt.CaseFile,
    *,
    analysing: Analysing,
) -> None:
    """Commit to the settings before any result is seen."""
    with opt.open_case(path) as case:
        case.settings.set_lock(analysing.request(compared=True))
        say(f"{case.log.entries()[-1].summary}.")


@app.command()
@with_groups
def run(
    path: opt.CaseFile,
    question: QuestionOption = Question.ATTRIBUTION,
    population: opt.PopulationPaths = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="A name for the run.")] = "",
    top: opt.Top = None,
    json: opt.JsonOption = False,
    explain: opt.Explain = False,
    *,
    analysing: Analysing,
) -> None:
    """Analyse the case and store the run.

    The methods pba and iba run beside the first. Locked settings are used, apart from any that are given.
    """
    from chatbio.cli.showing import show_run
    from chatbio.workflows import runs
    from chatbio.workflows.alone import stored_comparison

    with opt.open_case(path) as case:
        case.runs.check_name(name)
        request = analysing.request(compared=True, usual=case.settings.request())
        point_out_own_people(case)
        with opened(population) as files, progress_bar() as progress:
            attach_all(case, files, progress.part(0, 0.02))
            number = runs.run(case, replace(request, question=question), progress.part(0.02, 1))
        warn(f"{case.log.entries()[-1].summary}.", "Stored")
        if name:
            case.runs.rename(number, name)
        made = case.runs.get(number)
        show_run(made, top, json, explain, stored_comparison(case, number, made))


@app.command()
def result(
    path: opt.CaseFile,
    run: opt.RunNumber = None,
    top: opt.Top = None,
    json: opt.JsonOption = False,
    explain: opt.Explain = False,
) -> None:
    """Show a stored run."""
    from chatbio.cli.showing import show_run
    from chatbio.workflows.alone import stored_comparison
    from chatbio.workflows.verify import checked_run

    with opt.open_case(path) as case:
        stored = checked_run(case, number := opt.run_to_show(case, run))
        show_run(stored, top, json, explain, stored_comparison(case, number, stored))


@app.command("name-run")
def name_run(
    path: opt.CaseFile,
    run: Which,
    name: Annotated[str, typer.Argument(metavar="NAME", help="An empty one takes its name away.")],
) -> None:
    """Give a run a name, by which --run can choose it."""
    with opt.open_case(path) as case:
        case.runs.rename(number := opt.chosen_run(case, run), name)
        say(case.runs.info(number).title)


@app.command()
def compare(
    path: opt.CaseFile,
    first: Which,
    second: Which,
    everything: Annotated[bool, typer.Option("--all", help="Also list what is the same.")] = False,
    json: opt.JsonOption = False,
) -> None:
    """Set two runs side by side: their findings, and what changed in the material and the settings."""
    from chatbio.presentation.comparison import FINDINGS, summary
    from chatbio.workflows import runs

    with opt.open_case(path) as case, progress_bar() as progress:
        notices = opt.warn_if_altered(case)
        infos = [case.runs.info(opt.chosen_run(case, each)) for each in (first, second)]
        lines = runs.compare(case, infos[0].number, infos[1].number, progress)
    if json:
        numbers = [info.number for info in infos]
        write_json({"runs": numbers, "lines": [line._asdict() for line in lines], "notices": notices})
        return
    say(f"{summary(lines)}\n")
    shown = [line for line in lines if everything or line.change or line.part == FINDINGS]
    show_table(("", "", *(info.title for info in infos), "Change"), shown)


@app.command()
def scale(
    path: opt.CaseFile,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Whose scale it is.")] = "",
    steps: Annotated[
        list[str] | None, typer.Option("--step", metavar="RATIO=WORDS", help="Where a step begins; the first is at 1.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the ENFSI scale.")] = False,
) -> None:
    """Show or replace the verbal scale of later runs."""
    try:
        given = tuple(sorted((float(ratio), words) for ratio, words in opt.pairs(steps, "--step").items()))
    except ValueError:
        raise SettingError('--step takes a number and its words, such as 100="strong support".') from None
    with opt.open_case(path) as case:
        if reset or given or name:
            case.settings.set_scale(ENFSI_SCALE if reset else VerbalScale(name, given))
        current = case.settings.scale()
    say(f"The scale is: {current.name}")
    show_table(("From", "Words"), [(f"{ratio:,.10g}", words) for ratio, words in current.steps])
