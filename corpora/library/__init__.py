"""Which corpora there are, and their mix."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpora.library.catalogue import Library as Library
else:

    def __getattr__(name: str) -> Any:
        """`Library` brings numpy with it, and the editor reads a mix before its first paint."""
        if name != "Library":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from corpora.library.catalogue import Library

        return Library
