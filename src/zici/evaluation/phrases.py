"""zici's own words in tables and the report. Users' texts and labels are never translated."""


class Phrase(str):
    """English, which knows its Chinese."""

    chinese: str


def say(template: str, *values: object) -> Phrase:
    """Values may be phrases too."""
    phrase = Phrase(template.format(*values))
    phrase.chinese = _CHINESE[template].format(*(getattr(v, "chinese", v) for v in values))
    return phrase


def reason(name: str | None) -> str:
    """Why an answer was refused. Rasa's replies give no reason."""
    phrase = Phrase(name or "unsure")
    phrase.chinese = _REASONS.get(phrase, str(phrase))
    return phrase


_REASONS = {
    "unsure": "没把握",
    "negated": "否定句",
    "not_a_command": "不是指令",
    "unsupported": "不支持的限定",
    "several_commands": "多条指令",
}
_CHINESE = {
    # Scores
    "Right": "正确",
    "Wrong action": "误执行",
    "Wrongly refused": "误拒识",
    "Right intent, wrong slot": "意图对、槽位错",
    "Slot F1": "槽位 F1",
    "Intent accuracy": "意图准确率",
    "Overall accuracy": "整句准确率",
    "Intent macro-F1": "意图宏平均 F1",
    "Micro-F1": "微平均 F1",
    "Macro-F1": "宏平均 F1",
    "Parents' micro-F1": "父标签微平均 F1",
    "Exact match": "完全匹配率",
    "Kept": "保留率",
    "Accuracy of kept": "保留句准确率",
    "Out of scope refused": "范围外拒识率",
    # Tables
    "Score": "得分",
    "95% interval": "95% 置信区间",
    "Baseline": "基线",
    "Change": "变化",
    "Better": "变好",
    "Worse": "变差",
    "Sentences": "句数",
    "Reason for refusing": "拒识原因",
    "Rightly": "该拒",
    "Wrongly": "不该拒",
    "Threshold": "阈值",
    "As set": "当前设置",
    "As set ({:.2f})": "当前设置（{:.2f}）",
    "Intent": "意图",
    "Label": "标签",
    "Parent": "父标签",
    "Slot": "槽位",
    "Gold": "标注",
    "Predicted": "预测",
    "Precision": "精确率",
    "Recall": "召回率",
    "{} to {}": "{} 至 {}",
    "{:,} sentence{}": "{:,} 句",
    "{}, and {:,} out of scope": "{}，另有 {:,} 句在范围外",
    "Calibration error: {}.": "校准误差：{}。",
    "{} Out-of-scope AUROC: {}.": "{}范围外 AUROC：{}。",
    # The page
    "中文": "English",
    ", against {}": "，对比 {}",
    "By {}": "按 {} 分组",
    "Confusions": "混淆",
    "Rejection": "拒识",
    "Intents": "意图",
    "Labels": "标签",
    "Parents": "父标签",
    "Slots": "槽位",
    "Errors": "错误",
    "Baseline {}": "基线 {}",
    "{:,} better": "{:,} 句变好",
    "{:,} worse": "{:,} 句变差",
    "{:,} wrong": "{:,} 句有错",
    "Shares of all sentences.": "均为占全部句子的比例。",
    "As in papers, these judge the best guess for in-scope sentences, refused or not.": (
        "与论文一致，以上只看范围内句子排名第一的意图，不论是否拒识。"
    ),
    "Ranges are 95% intervals.": "区间为 95% 置信区间。",
    "Changes are in points.": "变化以百分点计。",
    "Rows are gold and columns predicted. Choose a red cell or a pair to see its sentences.": (
        "行是标注，列是预测。选择红色格子或一对意图，查看对应的句子。"
    ),
    "These are the {} most confused of {:,} intents.": "这是 {1:,} 个意图中最易混淆的 {0} 个。",
    "Confusion matrix": "混淆矩阵",
    "Threshold curves": "阈值曲线",
    # The list of sentences
    "Every sentence is right.": "所有句子都正确。",
    "Search texts, intents and slots": "搜索句子、意图和槽位",
    "Kind": "类别",
    "All": "全部",
    "{} ({:,})": "{}（{:,}）",
    "{}: {}": "{}：{}",
    "Wrong intent": "意图错误",
    "Wrong labels": "标签错误",
    "Wrong labels or slots": "标签或槽位错误",
    "Extra label": "多标",
    "Missed label": "漏标",
    "Wrong parent": "父标签错误",
    "no label": "无标签",
    "missed": "漏标",
    "Wrong slots": "槽位错误",
    "Wrong intent or slots": "意图或槽位错误",
    "Out of scope, accepted": "范围外却被接受",
    "refused: {}": "已拒识：{}",
    "Remove this filter": "取消此筛选",
    "Show more": "显示更多",
}
