"""The quick search that every command pays for. Finding its qualifiers costs half a parse."""

import re

_DIGITS = "0-9０-９"
_NUMERALS = "零〇一二两兩俩倆三四五六七八九十百千万萬几幾半"
_UNIT = (
    "[点點时時分秒刻天日晚周週年度摄攝成折档檔挡擋格级級块塊毛米斤升克吨噸公毫厘%％]"
    "|.?[元币幣镑鎊]|.{0,2}(?:小[时時]|[钟鐘月]|星期|[礼禮]拜)|[个個][档檔挡擋格级級]"
)
_BEFORE_ORDER = "就前时時候话話天日儿兒末月年号號早上晚午夜晨里裡间間庆慶节節周週期拜"
_ORDER = "[,，]?[再就请請麻记記自准準帮幫给給替把打启啟停取提开開关關播调調浇澆放送叫]"

# It starts with one class of characters, which lets the search skip all others quickly.
may_have_qualifier = re.compile(
    f"[{_DIGITS}{_NUMERALS}{_BEFORE_ORDER}后後果如若是要旦当當再除外其的剩都等完过過于於到隔]"
    f"(?:(?<=[{_NUMERALS}])(?:{_UNIT}|{_ORDER}|(?<=[到成为為至设設置].)|(?<=一半))"
    f"|(?<=[{_BEFORE_ORDER}]){_ORDER}|(?<=[{_DIGITS}后後除剩都等完隔])|(?<=.再)|(?<=其)[他它余餘]"
    "|(?<=如果|假如|倘若|若是|要是|只要|不要|一旦|每[当當]|[别別]的|[以之]外|超[过過]|[低高大小][于於]|[达達]到))"
).search
"""Of a text as it came, in either script."""
