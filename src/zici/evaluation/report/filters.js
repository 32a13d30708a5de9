// The address holds the filters, as in #kind=worse&q=天气. The controls and the list follow it.
const SET_BY_LINKS = ["intent", "parent", "slot", "group", "gold", "best"];
const folded = (text) => text.normalize("NFKC").toLowerCase();
const filtersInAddress = () => new URLSearchParams(location.hash.slice(1));

function readSentence(item) {
  const labels = [...item.querySelectorAll(".line b, mark small")].map((node) => node.textContent);
  const words = folded([item.dataset.text, ...labels].join("\n"));
  return { item, words, filters: item.dataset.filters.split(" ").map(Number) };
}

// A sentence names its filters by their places in `known`, a list of [name, value].
function matching(sentences, address, known) {
  const terms = folded(address.get("q") ?? "").split(/\s+/);
  const wanted = [...address]
    .filter(([name]) => name === "kind" || SET_BY_LINKS.includes(name))
    .map(([name, value]) => known.findIndex((one) => one[0] === name && one[1] === value));
  return sentences.filter(
    ({ words, filters }) =>
      terms.every((term) => words.includes(term)) && wanted.every((one) => filters.includes(one)),
  );
}

function startFilters(list) {
  const ids = ["search", "kind", "chosen", "shown", "later", "more"];
  const [search, kind, chosen, shown, later, more] = ids.map((id) => document.getElementById(id));
  const sentences = [...list.children, ...later.content.children].map(readSentence);
  const known = JSON.parse(list.dataset.filters);
  let matches = [];

  function showMore() {
    const done = list.children.length;
    const page = new DocumentFragment();
    for (const { item } of matches.slice(done, done + Number(list.dataset.page))) {
      page.append(item.cloneNode(true));
    }
    if (isChinese()) swapLanguage(page);
    list.append(page);
    more.hidden = list.children.length === matches.length;
  }

  function followAddress() {
    const address = filtersInAddress();
    search.value = address.get("q") ?? "";
    kind.value = address.get("kind") ?? "";
    chosen.textContent = SET_BY_LINKS.flatMap((name) => address.getAll(name)).join(" → ");
    chosen.hidden = !chosen.textContent;
    matches = matching(sentences, address, known);
    shown.value = `${matches.length} / ${sentences.length}`;
    list.replaceChildren();
    showMore();
  }

  function change(changes) {
    const old = filtersInAddress();
    const merged = Object.entries({ ...Object.fromEntries(old), ...changes });
    const address = new URLSearchParams(merged.filter(([, value]) => value));
    if (String(address) === String(old)) return;
    // A search is one step of the history, however many keys it took.
    history[changes.q && old.has("q") ? "replaceState" : "pushState"](null, "", `#${address}`);
    followAddress();
  }

  function followLink(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.hash !== location.hash) history.pushState(null, "", link.hash);
    followAddress();
    document.getElementById("errors").scrollIntoView();
    (chosen.hidden ? kind : chosen).focus({ preventScroll: true });
  }

  search.addEventListener("input", (event) => event.isComposing || change({ q: search.value }));
  search.addEventListener("compositionend", () => change({ q: search.value }));
  kind.addEventListener("change", () => change({ kind: kind.value }));
  chosen.addEventListener("click", () => {
    change(Object.fromEntries(SET_BY_LINKS.map((name) => [name, ""])));
    kind.focus();
  });
  more.addEventListener("click", showMore);
  document.querySelector("main").addEventListener("click", followLink);
  window.addEventListener("hashchange", followAddress);
  window.addEventListener("pageshow", followAddress); // After the browser restores the controls.
  followAddress();
}

// Going to a section leaves the address, and so the filters, as they are.
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const section = document.querySelector(link.hash);
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });
}
document.querySelectorAll(".sentences").forEach(startFilters);
