"""The base of everything that is stored."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Immutable, so that parallel branches can share one."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)
