const [search, kind, pair, shown, later, more] = "search kind pair shown later more"
  .split(" ")
  .map((id) => document.getElementById(id));
const list = document.querySelector(".sentences");
const folded = (text) => text.normalize("NFKC").toLowerCase();
// Labels break up the text on the page, so each sentence's whole text is searched too.
const sentences = (list ? [...list.children, ...later.content.children] : []).map((item) => ({
  item,
  words: folded(`${item.dataset.text} ${item.textContent}`),
}));
let matches = [];

function showMore() {
  const done = list.children.length;
  const page = matches.slice(done, done + Number(list.dataset.page));
  list.append(...page.map(({ item }) => item.cloneNode(true)));
  more.hidden = list.children.length === matches.length;
}

function filter() {
  const terms = folded(search.value).split(/\s+/);
  matches = sentences.filter(
    ({ item, words }) =>
      terms.every((term) => words.includes(term)) &&
      (!kind.value || item.dataset.kinds.includes(kind.value)) &&
      (pair.hidden || item.dataset.pair === pair.textContent),
  );
  shown.value = `${matches.length} of ${sentences.length}`;
  list.replaceChildren();
  showMore();
}

if (sentences.length) {
  search.addEventListener("input", (event) => event.isComposing || filter());
  search.addEventListener("compositionend", filter);
  more.addEventListener("click", showMore);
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
