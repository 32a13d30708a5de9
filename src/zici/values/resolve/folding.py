"""Plain forms with no model: a model's own table needs OpenCC to build."""

import unicodedata

# Only the characters that values are written with.
_TRADITIONAL = """
    來来 倆俩 個个 億亿 兒儿 內内 兩两 剋克 動动 勞劳 厤历 參参 叄叁 噸吨 噹当 國国 圓圆 塊块
    婦妇 對对 幾几 層层 師师 幣币 張张 後后 從从 慶庆 捲卷 摺折 攝摄 敎教 數数 昇升 時时 曆历
    條条 樓楼 樹树 檔档 檯台 歐欧 歷历 淩凌 溫温 為为 爲为 現现 當当 盃杯 盤盘 禮礼 箇个 節节
    紀纪 聖圣 聽听 臘腊 臺台 與与 舊旧 華华 萬万 蔘参 號号 裏里 裡里 親亲 誕诞 負负 貳贰 軍军
    輛辆 農农 這这 週周 過过 釐厘 鈡钟 銖铢 錢钱 鍾钟 鎊镑 鐘钟 門门 閏闰 間间 陞升 陰阴 陸陆
    陽阳 隻只 雙双 鞦秋 韆千 韓韩 頁页 頭头 顆颗 颱台 點点 黨党 鼕冬
"""
_SIMPLIFIED = {pair[0]: pair[1] for pair in _TRADITIONAL.split()}


def fold(text: str) -> str:
    """Half-width, lower case and simplified, one character for one."""
    forms = (unicodedata.normalize("NFKC", character) for character in text)
    narrow = (form if len(form) == 1 else old for old, form in zip(text, forms, strict=True))
    return "".join(_SIMPLIFIED.get(form) or form.lower()[0] for form in narrow)
