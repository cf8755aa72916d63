"""Configure Aegra from Quorum's settings, and build its application."""

import asyncio
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from fastapi import FastAPI

from quorum.errors import ConfigurationError
from quorum.settings import load_credentials, load_settings
from quorum.tools.storage import open_storage

_MIGRATING = "migrating"


def aegra_application() -> FastAPI:
    if not find_spec("aegra_api"):
        version = "" if sys.version_info >= (3, 12) else " and Python 3.12 or later"
        raise ConfigurationError(
            f'A cluster needs an extra{version}. Install it with: pip install "quorum-solver[cluster]"'
        )
    settings, credentials = load_settings(), load_credentials()
    if not (credentials.postgres_address and credentials.redis_url):
        raise ConfigurationError("A cluster needs QUORUM_POSTGRES_URL and QUORUM_REDIS_URL.")
    os.environ.update(
        AEGRA_CONFIG=str(Path(__file__).with_name("aegra.json")),
        AUTH_TYPE="custom",
        DATABASE_URL=credentials.postgres_address,
        REDIS_URL=credentials.redis_url.get_secret_value(),
        REDIS_BROKER_ENABLED="true",
        WORKER_COUNT="1",
        N_JOBS_PER_WORKER=str(settings.slots),
        CRON_ENABLED="false",
        RUN_MIGRATIONS_ON_STARTUP="false",
    )
    for name, value in {
        "ENV_MODE": "PRODUCTION",
        "LOG_LEVEL": "WARNING",
        "SQLALCHEMY_POOL_SIZE": "4",
        "SQLALCHEMY_MAX_OVERFLOW": "6",
        "LANGGRAPH_MIN_POOL_SIZE": "1",
        "LANGGRAPH_MAX_POOL_SIZE": "8",
    }.items():
        os.environ.setdefault(name, value)
    import structlog

    # Until Aegra sets up its logging, it would print to standard output.
    structlog.configure(logger_factory=structlog.stdlib.LoggerFactory())
    asyncio.run(_prepare(settings.home, credentials.postgres_address, os.environ["REDIS_URL"]))
    from aegra_api.main import app

    application: FastAPI = app
    return application


async def _prepare(home: Path, postgres: str, redis: str) -> None:
    """Workers that start together must not make the tables together."""
    from aegra_api.core.migrations import run_migrations_async
    from redis.asyncio import Redis
    from redis.exceptions import RedisError

    try:
        async with Redis.from_url(redis, socket_connect_timeout=10) as client:
            await client.ping()
    except (RedisError, ValueError) as error:
        raise ConfigurationError(
            f"Cannot reach Redis at QUORUM_REDIS_URL ({type(error).__name__})."
        ) from None
    async with open_storage(home, postgres) as storage:
        while not await storage.locks.acquire(_MIGRATING):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await run_migrations_async()
