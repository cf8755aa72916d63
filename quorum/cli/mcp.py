"""`quorum mcp`."""


def mcp() -> None:
    """Serve solve, check, check_working and compare to an assistant, by the Model Context Protocol."""
    from quorum.integrations import require

    require("mcp", "mcp", "The Model Context Protocol")
    from quorum.integrations.mcp import serve

    serve()
