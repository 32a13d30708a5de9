const [search, kind, pair, shown] = ["search", "kind", "pair", "shown"].map((id) =>
  document.getElementById(id),
);
const folded = (text) => text.normalize("NFKC").toLowerCase();
// Labels break up the text on the page, so each sentence's whole text is searched too.
const sentences = Array.from(document.querySelectorAll(".sentences > li"), (item) => ({
  item,
  words: folded(`${item.dataset.text} ${item.textContent}`),
}));

function filter() {
  const terms = folded(search.value).split(/\s+/);
  let count = 0;
  for (const { item, words } of sentences) {
    item.hidden = !(
      terms.every((term) => words.includes(term)) &&
      item.dataset.kinds.includes(kind.value) &&
      (pair.hidden || item.dataset.pair === pair.textContent)
    );
    count += !item.hidden;
  }
  shown.value = `${count} of ${sentences.length}`;
}

if (sentences.length) {
  search.addEventListener("input", (event) => event.isComposing || filter());
  search.addEventListener("compositionend", filter);
  kind.addEventListener("change", filter);
  pair.addEventListener("click", () => {
    pair.hidden = true;
    filter();
  });
  for (const source of document.querySelectorAll(".confusions [data-pair]")) {
    source.addEventListener("click", () => {
      Object.assign(pair, { textContent: source.dataset.pair, hidden: false });
      search.value = kind.value = "";
      filter();
      document.getElementById("errors").scrollIntoView();
      pair.focus({ preventScroll: true });
    });
  }
  filter();
}
