// Each phrase in Chinese, then English. A page adds its own.
const phrases = {
  otherLanguage: ["English", "中文"],
  needsToken: ["此服务需要令牌", "This server needs its token"],
  enter: ["确定", "Enter"],
  wrongToken: ["令牌不对。", "That token is wrong."],
  unreachable: ["服务没有响应，正在重试……", "The server is not answering. Trying again…"],
  refused: ["服务未能处理这个请求（{0}）。", "The server refused ({0}): {1}"],
  intent: ["意图", "Intent"],
  slot: ["槽位", "Slot"],
  mark: ["标注", "Mark"],
  undo: ["撤销", "Undo"],
  remove: ["删除槽位 {0}", "Remove the slot {0}"],
  selected: ["已选中“{0}”", "Selected: “{0}”"],
  howToSelect: [
    "拖选文字，或依次点首尾两字，或用 Shift 加方向键。",
    "Drag over words, tap the first and last character, or use Shift and the arrows.",
  ],
  takesNoSlots: ["out_of_scope 没有槽位，请先选择意图。", "out_of_scope has no slots. Choose an intent first."],
  similarLabel: ["已有 {0}，改用它", "{0} exists. Use it"],
  newLabel: ["新标签", "New label"],
};

let chinese = (localStorage.getItem("zici-language") ?? navigator.language).startsWith("zh");

export const addPhrases = (more) => Object.assign(phrases, more);
export const locale = () => (chinese ? "zh-CN" : "en");

export function say(name, ...values) {
  return phrases[name][chinese ? 0 : 1].replace(/\{(\d)\}/g, (_, index) => values[index]);
}

export function translatePage() {
  document.documentElement.lang = locale();
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.dataset.say);
  }
}

export function switchLanguage() {
  chinese = !chinese;
  localStorage.setItem("zici-language", locale());
  translatePage();
}
