"""T5 has no piece for `Ä` or `Ö`, and writes `<unk>ffentlichkeit`. The word's rest tells which."""

import re

CAPITALS = "ÄÖ"

_BY_REST = re.compile(
    r"(?P<Ä>bt|c[hk]|der|ff[ci]|g[äiy]|h(?:n|re)|lte[rs]|m|n[dg]|on|pf|qu|r[^t]|st(?:he|en?\b)"
    r"|th|tz[^it]|u|xt)"
    r"|(?P<Ö>d|f|hr|k|l|no|rt|s[et]|tz[it]|z)"
)


def capital_before(rest: str) -> str | None:
    """Of a German word."""
    match = _BY_REST.match(rest)
    return match.lastgroup if match else None
