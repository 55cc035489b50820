"""JSON through orjson, which also writes the pipeline's result objects."""

from typing import Any

import orjson
from flask.json.provider import JSONProvider


class FastJSON(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return orjson.dumps(obj, option=orjson.OPT_NON_STR_KEYS).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return orjson.loads(s)
