"""The names that people give to a column of texts or of labels, the likeliest first."""

import re
import unicodedata
from collections.abc import Sequence

Tiers = Sequence[frozenset[str]]


def _tiers(*tiers: str) -> Tiers:
    return [frozenset(tier.split()) for tier in tiers]


TEXT = _tiers(
    "text texts 文本 文本内容",
    "utterance utterances utt sentence sentences query example examples phrase texta "
    "句子 语句 语料 用户输入 用户问题 用户说法 用户问法 "
    "说法 问法 问句 相似问 相似问题 例句 样例 示例",
    "question input message content review comment tweet 问题 输入 内容 评论 评论内容 消息 正文",
    "title headline 标题",
)
LABEL = _tiers(
    "intent intents intentname intentlabel 意图 意图名称 意图名 意图标签 意图类别 用户意图",
    "label labels 标签 标注",
    "labelname labelclass labeltext labeldesc class category 类别 分类 类目 标签名称 类别名称",
    "tag topic sentiment target type cat 类型 主题 情感 标准问 标准问题",
    "labelid intentid classid categoryid 标签id 意图id 类别id",
)
PARTITION = _tiers("partition split 划分")


def plain(header: str) -> str:
    """A header without its letter case, width, spaces, punctuation or closing remark."""
    normal = unicodedata.normalize("NFKC", header).casefold().strip()
    return re.sub(r"(?<=.)\([^()]*\)$|[\W_]", "", normal)


def numbered(named: str | None, width: int) -> int | None:
    """The index of the column that the user named by its number from 1, if there is one."""
    number = int(named) if named and named.isdecimal() and len(named) < 10 else 0
    return number - 1 if 1 <= number <= width else None


def find(cells: Sequence[str], named: str | None, tiers: Tiers) -> list[int]:
    """Where the header that the user named is, or else the likeliest known ones."""
    if named is not None:
        if exact := [index for index, cell in enumerate(cells) if cell == named]:
            return exact
        tiers = [frozenset([plain(named)]) - {""}]
    names = [plain(cell) for cell in cells]
    best = next((tier for tier in tiers if not tier.isdisjoint(names)), frozenset())
    return [index for index, name in enumerate(names) if name in best]
