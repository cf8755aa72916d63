"""`quorum trust`: consent to the settings in this folder's `.env` that a stranger could misuse."""

from quorum.cli import options
from quorum.cli.output import Exit, print_json, printable


def trust(as_json: options.Json = False) -> int:
    """Let all of this folder's .env take effect, as it now stands."""
    from quorum.settings import trust_env_file

    trusted = trust_env_file()
    if as_json:
        print_json({"trusted": trusted})
    elif trusted:
        print("Trusted, in this folder and until they change:")
        for variable, value in trusted.items():
            print(printable(f"  {variable}={value}"))
    else:
        print("There is no .env here with a setting that needs your consent.")
    return Exit.YES
