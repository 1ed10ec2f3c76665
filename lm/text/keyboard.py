"""Which keys touch on a QWERTY keyboard."""

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_TOUCHING = ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))
_KEY_AT = {(row, column): key for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}

NEIGHBOURS = {
    key: "".join(_KEY_AT.get((row + down, column + right), "") for down, right in _TOUCHING)
    for (row, column), key in _KEY_AT.items()
}
ABOVE_SPACE = "cvbnm"
