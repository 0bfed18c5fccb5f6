"""The studio's page, and the API that only that page uses."""

from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, FiniteFloat

from onearm.errors import OnearmError
from onearm.floor import NotFound
from onearm.game import limits
from onearm.game.places import Key
from onearm.game.writing import Data
from onearm.web import images
from onearm.web.app import create_app
from onearm.web.studio.document import fault_of
from onearm.web.studio.edits import edited
from onearm.web.studio.figures import figures
from onearm.web.studio.outline import outline
from onearm.web.studio.review import review
from onearm.web.studio.workbench import Workbench
from onearm.web.studio.worths import worths

STATIC = Path(__file__).parent / "static"
API = "/api/studio"

router = APIRouter(include_in_schema=False)


def studio_app(bench: Workbench) -> FastAPI:
    app = create_app(bench, router, most_body_bytes=3 * limits.FILE_BYTES)
    app.mount("/studio/static", StaticFiles(directory=STATIC))
    return app


async def _bench(request: Request) -> Workbench:
    bench: Workbench = request.app.state.casino
    return bench


Bench = Annotated[Workbench, Depends(_bench)]


class Draft(BaseModel):
    text: str
    tab: str = ""  # of the browser. Its work cancels only its own older work.
    bet_mode: str | None = None


class Edit(Draft):
    changes: list[tuple[Key, str]] = []
    keeps_work: bool = False  # After a save, a tuning that is under way still holds.


class Saving(Draft):
    version: str


class Strips(Draft):
    key: Key
    symbols: list[str] = []  # in the order wanted; by default, all that are on them


class Playing(Draft):
    feature: str | None = None


class Brief(Draft):
    """With the keywords of `onearm.tune`."""

    rtp: FiniteFloat
    hit_rate: FiniteFloat | None = None
    trigger_rate: FiniteFloat | None = None
    sd: FiniteFloat | None = None
    max_win_rate: FiniteFloat | None = None
    feature_rates: dict[str, FiniteFloat] = {}
    feature_shares: dict[str, FiniteFloat] = {}
    tolerances: dict[str, FiniteFloat] = {}
    change: list[str] = ["reels"]
    pay_grid: FiniteFloat | None = None
    match_bets: bool = False
    lock_reels: list[str] = []
    lock_symbols: list[str] = []
    relax: list[str] = []
    seed: int = 0


@router.get("/")
@router.get("/lobby")  # where the cabinet sends a player who leaves
def studio_page() -> FileResponse:
    return FileResponse(STATIC / "studio.html")


@router.post(f"{API}/look")
def look(bench: Bench, draft: Draft) -> Data:
    """What is on disk now: the file, and the spreadsheets that the draft takes strips from."""
    document = bench.document
    text, version = document.read()
    return {
        "name": document.name,
        "is_bundled": document.is_bundled,
        "text": text,
        "version": version,
        "workbooks": document.workbooks(draft.text or text),
    }


@router.post(f"{API}/save")
def save(bench: Bench, saving: Saving) -> Data:
    return {"version": bench.document.save(saving.text, saving.version)}


@router.post(f"{API}/copy")
def download(bench: Bench, draft: Draft) -> Response:
    return Response(bench.document.zipped(draft.text), media_type="application/zip")


@router.get(f"{API}/images/{{name:path}}")
def picture(bench: Bench, name: str) -> Response:
    """One that the saved file declares."""
    if not (saved := bench.document.saved_game()):
        raise NotFound("the saved file is not a game", "Mend it, and save.")
    return images.serve(saved, name)


@router.post(f"{API}/edit")
def edit(bench: Bench, asked: Edit) -> Data:
    """A text may have a `fault`, as it is being typed. Changes that would make one are refused."""
    try:
        game = bench.document.draft(asked.text)
    except OnearmError as error:
        if asked.changes:
            raise
        bench.jobs.cancel(asked.tab)
        return {"text": asked.text, "fault": fault_of(error)}
    if asked.changes:
        game = edited(game, asked.changes)
    if not asked.keeps_work:
        bench.jobs.cancel(asked.tab)
    mode = asked.bet_mode if asked.bet_mode in game.bet_modes else None  # It may be edited away.
    drawn = outline(game, game.bet(bet_mode=mode))
    work = partial(figures, game, mode, bench.document.saved_game(), bench.sheets)
    job = bench.jobs.start(asked.tab, "figures", work)
    return {"text": game.source.text, "outline": drawn, "job": job}


@router.post(f"{API}/worths")
def find_worths(bench: Bench, asked: Strips) -> Data:
    game = bench.document.draft(asked.text)
    work = partial(worths, game, asked.key, asked.symbols, asked.bet_mode)
    return {"job": bench.jobs.start(asked.tab, "worths", work)}


@router.post(f"{API}/tune")
def tune(bench: Bench, brief: Brief) -> Data:
    game, keywords = bench.document.draft(brief.text), brief.model_dump(exclude={"text", "tab"})
    return {"job": bench.jobs.start(brief.tab, "review", partial(review, game, keywords))}


@router.post(f"{API}/play")
def play(bench: Bench, asked: Playing) -> Data:
    bench.rehearse(bench.document.game(asked.text), asked.feature)
    return {"page": "/play"}


@router.get(f"{API}/jobs/{{job_id}}")
def follow(bench: Bench, job_id: str, seen: int = 0) -> Data:
    return bench.jobs.find(job_id).news(seen)


@router.delete(f"{API}/jobs/{{job_id}}")
def cancel(bench: Bench, job_id: str) -> Data:
    (job := bench.jobs.find(job_id)).cancel()
    return job.news(0)
