// Each phrase in Chinese, then English.
const PHRASES = {
  otherLanguage: ["English", "中文"],
  facts: ["{0} · {1} 个意图 · {2} 种槽位", "{0} · {1} intents · {2} slots"],
  needsToken: ["此服务需要令牌", "This server needs its token"],
  wrongToken: ["令牌不对。", "That token is wrong."],
  enter: ["确定", "Enter"],
  unreachable: ["连接不上服务。", "The server did not answer."],
  sentence: ["输入一句话", "Type a sentence"],
  welcome: ["边输入边显示意图和槽位。", "Its intent and slots appear as you type."],
  rejected: ["已拒识", "Rejected"],
  bestGuess: ["最接近 {0}，置信度 {1}，低于阈值", "Nearest is {0} at {1}, under the threshold"],
  confidence: ["置信度 {0}", "{0} confident"],
  noIntent: ["无意图", "No intent"],
  commands: ["拆分出的指令", "Commands"],
  ranking: ["意图排名", "Intent ranking"],
  threshold: ["竖线为拒识阈值 {0}。", "The line marks the rejection threshold, {0}."],
  neverRejects: ["拒识未开启。", "Rejection is off."],
  slots: ["槽位", "Slots"],
  none: ["无", "None"],
  weights: ["影响最大的词", "Words that weighed most"],
  correct: ["改正后复制为训练样例", "Correct it, and copy it as a training example"],
  intent: ["意图", "Intent"],
  slot: ["槽位", "Slot"],
  mark: ["标注选中的文字", "Mark the selection"],
  select: ["先在顶部的输入框中选中文字。", "First select some text in the box at the top."],
  selected: ["已选中“{0}”", "Selected: “{0}”"],
  remove: ["删除槽位 {0}", "Remove the slot {0}"],
  copy: ["复制样例", "Copy example"],
  copied: ["已复制，可作为一行粘贴到 .jsonl 文件。", "Copied. Paste it as a line of a .jsonl file."],
};

let chinese = (localStorage.getItem("zici-language") ?? navigator.language).startsWith("zh");

export function say(name, ...values) {
  return PHRASES[name][chinese ? 0 : 1].replace(/\{(\d)\}/g, (_, index) => values[index]);
}

export function translatePage() {
  document.documentElement.lang = chinese ? "zh-CN" : "en";
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.dataset.say);
  }
}

export function switchLanguage() {
  chinese = !chinese;
  localStorage.setItem("zici-language", chinese ? "zh" : "en");
  translatePage();
}
