// Asks the server as the user types, and says when it cannot.

import { ask, describeProblem, mayPass, takeTokenFromAddress } from "./client.js";
import { copyExamples, select, showCommands } from "./commands.js";
import { byId } from "./elements.js";
import { onLogin, showLogin } from "./login.js";
import { addPhrases, locale, say, switchLanguage, translatePage } from "./phrases.js";
import { PHRASES } from "./words.js";

const PAUSE_MILLISECONDS = 80;
const PATIENCE_MILLISECONDS = 2000;
const RETRY_MILLISECONDS = 1000;
const MAX_TEXT_LENGTH = 10_000;

const box = byId("text");
const length = (text) => [...text].length;
let shown = {};
let pending = new AbortController();
let timer;

async function update() {
  const signal = cancelUpdate();
  const text = box.value.trim();
  if (length(text) > MAX_TEXT_LENGTH) return show({ tooLong: length(text) });
  timer = setTimeout(() => show({ problem: new Error("no answer yet") }), PATIENCE_MILLISECONDS);
  // The model's facts are fetched each time, as it can be replaced while the page is open.
  const outcome = await Promise.all([
    ask("v1/model", undefined, signal),
    text && ask("v1/parse", { text, commands: true }, signal),
  ]).then(
    ([model, result]) => ({ model, result }),
    (problem) => ({ problem }),
  );
  if (signal.aborted) return;
  clearTimeout(timer);
  if (outcome.problem && mayPass(outcome.problem)) timer = setTimeout(update, RETRY_MILLISECONDS);
  show(outcome);
}

function cancelUpdate() {
  clearTimeout(timer);
  pending.abort();
  pending = new AbortController();
  return pending.signal;
}

function updateSoon({ isComposing }) {
  cancelUpdate();
  lockIfStale();
  // Until an input method commits, the box holds its pinyin and not the user's words.
  if (!isComposing) timer = setTimeout(update, PAUSE_MILLISECONDS);
}

/** Another sentence's result can be neither corrected nor copied. */
function lockIfStale() {
  byId("result").inert = shown.result?.text !== box.value.trim();
}

function show(outcome) {
  const { model, result, problem, tooLong } = outcome;
  // Drawing the same result again would take the focus from someone who is correcting it.
  const isNew = outcome === shown || JSON.stringify(outcome) !== JSON.stringify(shown);
  shown = outcome;
  const counts = [tooLong, MAX_TEXT_LENGTH].map((count) => count?.toLocaleString(locale()));
  const message = tooLong ? say("tooLong", ...counts) : problem && describeProblem(problem);
  byId("problem").hidden = !message;
  if (message && message !== byId("problem").textContent) byId("problem").textContent = message;
  byId("welcome").hidden = !model || Boolean(result);
  byId("result").hidden = !result;
  lockIfStale();
  if (model || problem?.code === 401) showLogin(!model, box);
  if (model) {
    byId("facts").textContent = say("facts", model.model_file, model.intents.length, model.slots.length);
  }
  if (result && isNew) showCommands(result, model);
}

function selectAsInBox() {
  if (byId("result").inert) return;
  const start = length(box.value.slice(0, box.selectionStart).trimStart());
  const end = length(box.value.slice(0, box.selectionEnd).trimStart());
  select(start, end);
}

box.addEventListener("input", updateSoon);
box.addEventListener("compositionend", updateSoon);
for (const type of ["select", "keyup", "pointerup"]) box.addEventListener(type, selectAsInBox);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  update();
});
byId("copy").addEventListener("click", copyExamples);
onLogin(update);
byId("language").addEventListener("click", () => {
  switchLanguage();
  show(shown);
});

addPhrases(PHRASES);
takeTokenFromAddress();
translatePage();
update();
