"""How results show themselves in a notebook. The templates load only when one is shown."""


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from quorum.exports.notebook import html_of

        return html_of(self)
