// What the model said of a command, as elements.

import { bar, element, percent } from "./elements.js";
import { say } from "./phrases.js";
import { slotMark } from "./slots.js";
import { meaning } from "./values.js";

const RANKED_INTENTS = 5;
const WEIGHED_WORDS = 5;
const EXPLAINED_REASONS = ["unsure", "negated", "unsupported", "several_commands"];

export function verdict({ intent, confidence, ranking, reason, labels }) {
  const note = (...phrase) => element("span.note", say(...phrase));
  if (labels) return labels.length ? labels.map((label) => element("b", label)) : [note("noLabel")];
  if (intent !== null) return [element("b", intent), note("confidence", percent(confidence))];
  if (!ranking.length) return [note("noIntent")];
  const why = EXPLAINED_REASONS.includes(reason) ? reason : "otherReason";
  const badge = element("span.badge.rejected", say("rejected"));
  return [badge, note(why, ranking[0].intent, percent(confidence), reason)];
}

export function valueRow(slot, type) {
  const { value, remark } = meaning(slot, type);
  const row = element("li", slotMark(slot, slot.text));
  if (value !== undefined) row.append(element("span.value", `→ ${value}`));
  if (remark) row.append(element("span.badge.remark", remark));
  row.append(element("span.note", percent(slot.confidence)));
  return row;
}

export function rankingRows({ ranking }, threshold) {
  const best = ranking.slice(0, RANKED_INTENTS);
  return orNone(best.map(({ intent, confidence }) => barRow(intent, confidence, threshold)));
}

export function weightRows(weights) {
  const heaviest = weights.filter(({ weight }) => weight).slice(0, WEIGHED_WORDS);
  return orNone(heaviest.map(({ text, weight }) => barRow(text, weight)));
}

const orNone = (rows) => (rows.length ? rows : [element("li.note", say("none"))]);

function barRow(label, share, threshold) {
  const filled = bar(share);
  if (threshold !== undefined) filled.style.setProperty("--threshold", percent(threshold));
  return element("li", element("span", label), filled, element("span.note", percent(share)));
}
