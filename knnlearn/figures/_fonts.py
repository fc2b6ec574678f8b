"""Find a font that can draw Chinese names."""

import logging
from functools import cache

from matplotlib import font_manager

_CJK = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Arial Unicode MS",
    "SimHei",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
)

# Some of these fonts have no bold, and matplotlib would say so even when it draws only English.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: "Failed to find font weight" not in record.getMessage()
)


@cache
def families() -> list[str]:
    """DejaVu Sans, then a CJK font if there is one; naming an absent font prints warnings."""
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *[name for name in _CJK if name in installed][:1]]
