"""A service that shares one Quorum across its requests: `uvicorn service:app`.

It has no authentication, so keep it on loopback.
"""

from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from quorum import InputError, Quorum


@asynccontextmanager
async def lifespan(app):
    async with Quorum() as quorum:
        yield {"quorum": quorum}


async def solve(request):
    body = await request.json()
    solution = await request.state.quorum.solve(body.get("problem"), approve=body.get("approve"))
    return JSONResponse(solution.model_dump(mode="json"))


async def decide(request):
    """The body is a decision, such as {"action": "approve"}."""
    solution = await request.state.quorum.resume(request.path_params["run_id"], await request.json())
    return JSONResponse(solution.model_dump(mode="json"))


async def refuse(request, error):
    return JSONResponse({"error": str(error)}, status_code=400)


app = Starlette(
    routes=[Route("/solve", solve, methods=["POST"]), Route("/runs/{run_id}", decide, methods=["POST"])],
    exception_handlers={InputError: refuse},
    lifespan=lifespan,
)
