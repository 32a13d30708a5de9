import { offerLabels, showCorrection, startCorrection } from "./correction.js";
import { byId, element, highlighted, slotLabel, slotMark } from "./elements.js";
import { say, switchLanguage, translatePage } from "./phrases.js";

const PAUSE_MILLISECONDS = 80;
const RANKED_INTENTS = 7;
const WEIGHED_WORDS = 4;

const box = byId("text");
let token = new URLSearchParams(location.search).get("token") ?? sessionStorage.getItem("zici-token");
let shown = {};
let pending = new AbortController();
let timer;

async function ask(route, signal, body) {
  // A header cannot hold every character that a token can; the query takes the others.
  const query = token ? `?token=${encodeURIComponent(token)}` : "";
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const ascii = /^[!-~]+$/.test(token ?? "");
  const headers = ascii ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(route + (ascii ? "" : query), { ...request, headers, signal });
  const reply = await response.json();
  if (!response.ok) throw reply;
  return reply;
}

async function update() {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const text = box.value;
  try {
    // The model's facts are fetched each time, as it can be replaced while the page is open.
    const [model, result, weights] = await Promise.all([
      ask("v1/model", signal),
      text.trim() && ask("v1/parse", signal, { text, commands: true }),
      text.trim() && ask("v1/explain", signal, { text }),
    ]);
    if (signal.aborted) return;
    if (token) sessionStorage.setItem("zici-token", token);
    if (!byId("login").hidden) box.focus();
    byId("login").hidden = true;
    shown = { model, result, weights };
    offerLabels(model);
    if (result) startCorrection(result);
  } catch (problem) {
    if (signal.aborted) return;
    shown = { model: shown.model, problem };
    if (problem.code === 401) {
      byId("login").hidden = false;
      byId("token").focus();
    }
  }
  show();
}

const percent = (share) => `${(share * 100).toFixed(1)}%`;

function barRow(label, share, threshold) {
  const bar = element("span.bar");
  bar.style.setProperty("--share", percent(share));
  if (threshold !== undefined) bar.style.setProperty("--threshold", percent(threshold));
  return element("li", element("span", label), bar, element("span.note", percent(share)));
}

function verdict({ intent, confidence, ranking }) {
  if (intent !== null) {
    return [element("b", intent), element("span.note", say("confidence", percent(confidence)))];
  }
  if (!ranking.length) return [element("span.note", say("noIntent"))];
  const guess = say("bestGuess", ranking[0].intent, percent(confidence));
  return [element("span.badge.rejected", say("rejected")), element("span.note", guess)];
}

function slotRow(slot, slotNames) {
  const meaning = slot.resolved ?? (slot.value === slot.text ? "" : slot.value);
  const written = typeof meaning === "string" ? meaning : JSON.stringify(meaning);
  const row = element(
    "li",
    element("span", slotMark(slot, slot.text, slotNames)),
    element("span.note", written && `→ ${written}`),
    element("span.note", percent(slot.confidence)),
  );
  row.title = `${slotLabel(slot)} ${slot.start}:${slot.end}`;
  return row;
}

function commandRow(command, characters, slotNames) {
  const words = highlighted(characters, command.slots, slotNames, command.start, command.end);
  return element("li", element("span.marked", ...words), element("span", ...verdict(command)));
}

function problemText(problem) {
  if (problem?.code === 401) return token ? say("wrongToken") : "";
  if (problem) return problem.status === "failure" ? problem.message : say("unreachable");
  return "";
}

function fill(id, rows) {
  byId(id).replaceChildren(...(rows.length ? rows : [element("li.note", say("none"))]));
}

function show() {
  const { model, result, weights, problem } = shown;
  byId("problem").hidden = !(byId("problem").textContent = problemText(problem));
  byId("welcome").hidden = Boolean(result || problem);
  for (const node of document.querySelectorAll("[data-result]")) node.hidden = !result;
  byId("commands-card").hidden = !(result && result.commands.length > 1);
  if (model) {
    const file = model.model_file.split(/[\\/]/).pop();
    byId("facts").textContent = say("facts", file, model.intents.length, model.slots.length);
  }
  if (!result) return;

  const characters = Array.from(result.text);
  const { commands } = result;
  const slotNames = [result, ...commands].flatMap(({ slots }) => slots.map((slot) => slot.name));
  const threshold = model.reject ? model.threshold : undefined;
  byId("marked").replaceChildren(...highlighted(characters, result.slots, slotNames));
  byId("verdict").replaceChildren(...verdict(result));
  byId("ranking").classList.toggle("rejected", result.intent === null);
  byId("threshold").textContent = say(model.reject ? "threshold" : "neverRejects", percent(threshold));
  const ranking = result.ranking.slice(0, RANKED_INTENTS);
  fill("ranking", ranking.map((rank) => barRow(rank.intent, rank.confidence, threshold)));
  fill("slots", result.slots.map((slot) => slotRow(slot, slotNames)));
  const heaviest = weights.filter((word) => word.weight).slice(0, WEIGHED_WORDS);
  fill("weights", heaviest.map((word) => barRow(word.text, word.weight)));
  fill("commands", commands.map((command) => commandRow(command, characters, slotNames)));
}

function updateSoon(event) {
  clearTimeout(timer);
  // Until an input method commits, the box holds its pinyin and not the user's words.
  if (!event.isComposing) timer = setTimeout(update, PAUSE_MILLISECONDS);
}

box.addEventListener("input", updateSoon);
box.addEventListener("compositionend", updateSoon);
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  token = byId("token").value;
  update();
});
byId("language").addEventListener("click", () => {
  switchLanguage();
  show();
  showCorrection();
});

history.replaceState(null, "", location.pathname); // Keeps a token out of the address bar.
translatePage();
update();
