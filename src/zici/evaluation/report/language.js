// The page is written in English, with each phrase's Chinese beside it in data-zh attributes.
const TRANSLATED_ATTRIBUTES = ["aria-label", "placeholder", "title"];
const isChinese = () => document.documentElement.lang !== "en";

function swapLanguage(root) {
  for (const node of root.querySelectorAll("[data-zh]")) {
    [node.textContent, node.dataset.zh] = [node.dataset.zh, node.textContent];
  }
  for (const name of TRANSLATED_ATTRIBUTES) {
    for (const node of root.querySelectorAll(`[data-zh-${name}]`)) {
      const other = node.getAttribute(`data-zh-${name}`);
      node.setAttribute(`data-zh-${name}`, node.getAttribute(name));
      node.setAttribute(name, other);
    }
  }
}

function switchLanguage() {
  document.documentElement.lang = isChinese() ? "en" : "zh-CN";
  swapLanguage(document);
}

document.getElementById("language").addEventListener("click", switchLanguage);
// After the other scripts, which keep their English originals.
document.addEventListener("DOMContentLoaded", () => {
  if (navigator.language.startsWith("zh")) switchLanguage();
});
