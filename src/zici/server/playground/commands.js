// A card for each command, the details of the chosen one, and all of them as examples.

import { ask } from "./client.js";
import { Editor } from "./editor.js";
import { byId, element, percent } from "./elements.js";
import { say } from "./phrases.js";
import { rankingRows, valueRow, verdict, weightRows } from "./results.js";

const MAX_COMMANDS = 20; // A pasted page can hold a thousand, which would freeze the tab.

/** Corrected editors outlive the result, so that they are back whenever their text is. */
const editors = new Map();
let commands = [];
let chosen;

export function showCommands(result, model) {
  const times = new Map();
  const all = result.commands?.length > 1 ? result.commands : [result];
  commands = all.slice(0, MAX_COMMANDS).map((command) => {
    times.set(command.text, (times.get(command.text) ?? 0) + 1);
    const key = `${times.get(command.text)} ${command.text}`;
    return { start: 0, ...command, editor: editorFor(command, key, model) };
  });
  const cards = commands.map((command, index) => card(command, index, all.length, model));
  if (all.length > MAX_COMMANDS) cards.push(element("li.note", say("firstCommands", MAX_COMMANDS)));
  byId("commands").replaceChildren(...cards);
  showDetails(commands[0], model);
  showExamples();
}

/** In code points of the whole text. */
export function select(start, end) {
  for (const command of commands) {
    command.editor.sentence.select(start - command.start, end - command.start);
  }
}

export function copyExamples() {
  // navigator.clipboard is missing over plain HTTP, which is how a team's server is often reached.
  byId("example").select();
  if (document.execCommand("copy")) byId("copied").textContent = say("copied");
  byId("copy").focus();
}

function editorFor({ text, intent, slots, start = 0 }, key, model) {
  const own = slots.map((slot) => ({ ...slot, start: slot.start - start, end: slot.end - start }));
  const editor =
    editors.get(key) ??
    new Editor({ text, intent, slots: own }, () => {
      if (editor.isCorrected) editors.set(key, editor);
      else editors.delete(key);
      showExamples();
    });
  const labels = model.slot_labels.map(([name, role, group]) => ({ name, role, group }));
  editor.offer(model.intents, [...labels, ...model.slots.map((name) => ({ name }))]);
  return editor;
}

function card(command, index, total, model) {
  const headline = Object.assign(element("p.verdict", ...verdict(command)), { role: "status" });
  if (total > 1) headline.append(element("span.note.place", say("command", index + 1, total)));
  const types = { ...model.slot_types, ...model.intent_slot_types[command.ranking[0]?.intent] };
  const values = command.slots.map((slot) => valueRow(slot, types[slot.name]));
  // The editor chooses one intent, so a text with several labels has none.
  const editor = command.labels ? "" : command.editor.element;
  const node = element("li.card", headline, element("ul.values", ...values), editor);
  for (const type of ["focusin", "click"]) {
    node.addEventListener(type, () => command === chosen || showDetails(command, model));
  }
  return node;
}

async function showDetails(command, { reject, threshold }) {
  chosen = command;
  for (const node of document.querySelectorAll(".of-command")) {
    node.textContent = commands.length > 1 ? ` · ${command.text}` : "";
  }
  byId("ranking").replaceChildren(...rankingRows(command, reject || command.labels ? threshold : undefined));
  byId("ranking").classList.toggle("rejected", command.intent === null && !command.labels);
  const line = command.labels ? "labelThreshold" : reject ? "threshold" : "neverRejects";
  byId("threshold").textContent = say(line, percent(threshold));
  byId("weights").replaceChildren();
  const weights = await ask("v1/explain", { text: command.text }).then(weightRows, () => [
    element("li.note", say("noWeights")),
  ]);
  if (command === chosen) byId("weights").replaceChildren(...weights);
}

function showExamples() {
  const examples = commands.map(({ labels, editor }) => ({ ...editor.example, ...(labels && { intent: undefined, labels }) }));
  byId("example").value = examples.map((example) => JSON.stringify(example)).join("\n");
  byId("copied").textContent = "";
}
