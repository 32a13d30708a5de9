// Goes through the queue. A card leaves only once the server has its decision on disk.

import { Card } from "./card.js";
import { ask, describeProblem, mayPass, takeTokenFromAddress } from "./client.js";
import { OUT_OF_SCOPE } from "./editor.js";
import { byId, element } from "./elements.js";
import { onLogin, showLogin } from "./login.js";
import { addPhrases, say, switchLanguage, translatePage } from "./phrases.js";
import { showStanding } from "./standing.js";
import { PHRASES } from "./words.js";

const POLL_MILLISECONDS = 1000;
const KEPT_CHANGES = 100;

/** This tab's changes, as `{ item, old, decision }`. They outlive a reload. */
const changes = JSON.parse(sessionStorage.getItem("zici-changes")) ?? [];
let view;
let card = null;
let isSaving = false;
let saveProblem = null;
let pollProblem = null;
let lastNews;
let polling = new AbortController();

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));

async function refresh(route = "view", body = undefined) {
  if (isSaving) return;
  polling.abort();
  const { signal } = (polling = new AbortController());
  try {
    const fresh = await ask(route, body, signal);
    pollProblem = null;
    if (JSON.stringify(fresh) !== JSON.stringify(view)) show(fresh);
  } catch (problem) {
    if (!signal.aborted) pollProblem = problem;
  }
  showProblem();
}

async function poll() {
  await refresh();
  setTimeout(poll, POLL_MILLISECONDS);
}

/** Sends a change until the server answers, which is safe to repeat. Null if it was refused. */
async function save({ suggestion, is_spot_check }, old, decision) {
  polling.abort(); // Its answer would be older than this one's.
  isSaving = byId("actions").ariaBusy = true;
  let outcome = null;
  while (!outcome) {
    try {
      outcome = await ask("decide", { text: suggestion.text, old, new: decision, is_spot_check });
      saveProblem = pollProblem = null;
    } catch (problem) {
      saveProblem = problem;
    }
    showProblem();
    if (saveProblem && !mayPass(saveProblem)) break;
    if (saveProblem) await pause();
  }
  isSaving = byId("actions").ariaBusy = false;
  return outcome;
}

async function decide(decision) {
  if (!card || isSaving) return;
  const { item, text, old } = card;
  // A skip never replaces a label.
  const outcome = await save(item, decision.intent ? old : null, decision);
  if (!outcome) return;
  if (!outcome.is_saved && decision.intent) {
    card.old = outcome.decision;
    return card.showConflict();
  }
  if (outcome.is_saved) changes.push({ item, old: decision.intent ? old : null, decision });
  lastNews = decision.intent ? ["saved", decision.intent, text] : ["skipped", text];
  card = null;
  show(outcome.view);
}

async function takeBack() {
  if (!changes.length || isSaving) return;
  const { item, old, decision } = changes.at(-1);
  const outcome = await save(item, decision, old);
  if (!outcome) return;
  changes.pop();
  const { text } = item.suggestion;
  lastNews = outcome.is_saved ? ["takenBack", text] : ["notTakenBack", outcome.decision.intent, text];
  if (outcome.is_saved) card = Object.assign(new Card(item, decision), { old });
  show(outcome.view);
  card?.focus();
}

function show(fresh) {
  const hasNewLabels = JSON.stringify([fresh.intents, fresh.slots]) !== JSON.stringify([view?.intents, view?.slots]);
  const [isNew, isAgain] = [!card, fresh === view];
  view = fresh;
  sessionStorage.setItem("zici-changes", JSON.stringify(changes.slice(-KEPT_CHANGES)));
  byId("desk").hidden = false;
  byId("facts").textContent = say("facts", view.file, view.n_labelled, view.n_skipped);
  // The card in hand stays as it is, whatever a new model has made of the queue.
  card ??= view.queue.length ? new Card(view.queue[0]) : null;
  if (!card) Card.clear();
  else if (!card.isShown || hasNewLabels || isAgain) card.show(view);
  byId("empty").textContent = card ? "" : say(view.is_finished ? "finished" : "choosing");
  if (isNew) (card ?? byId("empty")).focus();
  for (const id of ["accept", "out-of-scope", "skip"]) byId(id).disabled = !card;
  byId("take-back").disabled = !changes.length;
  byId("saved").textContent = lastNews ? say(...lastNews) : "";
  const next = view.queue.map(({ suggestion }) => suggestion).filter(({ text }) => text !== card?.text);
  byId("queue").replaceChildren(
    ...next.map(({ text, guess }) => element("li", element("span", text), element("span.note", guess))),
  );
  showStanding(view);
}

function showProblem() {
  const problem = saveProblem ?? pollProblem;
  const message = problem ? (saveProblem ? say("notSaved") : "") + describeProblem(problem) : "";
  byId("problem").hidden = !message;
  if (message !== byId("problem").textContent) byId("problem").textContent = message;
  showLogin(pollProblem?.code === 401, card);
}

const ACTIONS = {
  accept: () => decide(card?.decision),
  "out-of-scope": () => decide({ intent: OUT_OF_SCOPE, slots: [] }),
  skip: () => decide({ intent: null, slots: [] }),
  "take-back": takeBack,
  retrain: () => refresh("retrain", {}),
};
const KEYS = {
  o: ACTIONS["out-of-scope"],
  s: ACTIONS.skip,
  u: takeBack,
  i: () => card?.editor.element.querySelector(".intent input").focus(),
};

function actionOf({ key, target }) {
  if (target.matches("input")) return key === "Enter" && target.closest(".intent") && (() => card.focus());
  if (key === "Enter") return !target.matches("button") && !card?.editor.sentence.selection && ACTIONS.accept;
  return /^[1-9]$/.test(key) ? () => card?.choose(key - 1) : KEYS[key.toLowerCase()];
}

function press(event) {
  // Safari ends a composition before it sends the key that did so, which has the code 229.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) action(); // A key held down would accept guesses that nobody has read.
}

document.addEventListener("keydown", press, { capture: true });
for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).addEventListener("click", ({ detail: clicks }) => clicks < 2 && action());
}
byId("language").addEventListener("click", () => {
  switchLanguage();
  if (view) show(view);
  showProblem();
});
addEventListener("beforeunload", (event) => saveProblem && event.preventDefault());
onLogin(refresh);

addPhrases(PHRASES);
takeTokenFromAddress();
translatePage();
poll();
