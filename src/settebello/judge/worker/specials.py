"""The special methods that work across the boundary, in either direction."""

COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
ARITHMETIC = {
    **{"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"},
    **{"pow": "**", "matmul": "@", "lshift": "<<", "rshift": ">>"},
    **{"and": "&", "or": "|", "xor": "^", "divmod": "divmod"},
}
_OTHERS = """
    init str repr format bool hash len iter next reversed contains getitem setitem delitem missing
    call int float complex index bytes neg pos abs invert round floor ceil trunc enter exit
"""
SPECIAL = frozenset(
    f"__{name}__"
    for name in (
        *_OTHERS.split(),
        *COMPARISONS,
        *(prefix + name for name in ARITHMETIC for prefix in ("", "r", "i")),
    )
)
