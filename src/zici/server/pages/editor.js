// Turns a result, as the user corrects it, into a line of training data.

import { byId, element, slotLabel, slotMark } from "./elements.js";
import { say } from "./phrases.js";

const box = byId("text");
let model = { slot_labels: [] };
let text = "";
let slots = [];

const knownSlots = () => model.slot_labels.map(([name, role, group]) => ({ name, role, group }));

export function offerLabels(facts) {
  model = facts;
  const options = (names) => names.map((name) => new Option(name, name));
  byId("intents").replaceChildren(...options([...model.intents, "out_of_scope"]));
  byId("slot-labels").replaceChildren(...options(knownSlots().map(slotLabel)));
}

export function startCorrection(result) {
  text = result.text;
  slots = result.slots;
  // As a value, the guess would hide every other intent from the box's list.
  Object.assign(byId("intent"), { value: "", placeholder: result.ranking[0]?.intent ?? "" });
  showCorrection();
}

export function showCorrection() {
  const characters = Array.from(text);
  const slotNames = slots.map((slot) => slot.name);
  byId("corrected").replaceChildren(
    ...slots.map((slot) => {
      const said = characters.slice(slot.start, slot.end).join("");
      const button = element("button", slotMark(slot, said, slotNames), "×");
      button.ariaLabel = say("remove", `${slotLabel(slot)} ${said}`);
      button.addEventListener("click", () => {
        slots = slots.filter((other) => other !== slot);
        showCorrection();
        byId("slot").focus();
      });
      return button;
    }),
  );
  byId("example").value = JSON.stringify({
    text,
    intent: byId("intent").value.trim() || byId("intent").placeholder || undefined,
    slots: slots.map(({ name, start, end, role, group }) => ({
      name,
      start,
      end,
      role: role ?? undefined,
      group: group ?? undefined,
    })),
  });
  byId("copied").textContent = "";
  showSelection();
}

/** In code points, without the spaces around it. */
function selection() {
  const chosen = box.value.slice(box.selectionStart, box.selectionEnd);
  const said = chosen.trim();
  if (!said || box.value !== text) return null;
  const start = Array.from(text.slice(0, box.selectionStart + chosen.indexOf(said))).length;
  return { said, start, end: start + Array.from(said).length };
}

function showSelection() {
  const chosen = selection();
  byId("selection").textContent = chosen ? say("selected", chosen.said) : say("select");
}

for (const type of ["select", "selectionchange", "keyup", "pointerup"]) {
  box.addEventListener(type, showSelection);
}
byId("intent").addEventListener("input", showCorrection);

byId("marking").addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = selection();
  const name = byId("slot").value.trim();
  if (!chosen || !name) return box.focus();
  const label = knownSlots().find((slot) => slotLabel(slot) === name) ?? { name };
  slots = slots.filter((slot) => slot.end <= chosen.start || slot.start >= chosen.end);
  slots = [...slots, { ...label, ...chosen }].sort((a, b) => a.start - b.start);
  showCorrection();
});

byId("copy").addEventListener("click", () => {
  // navigator.clipboard is missing over plain HTTP, which is how a team's server is often reached.
  byId("example").select();
  if (document.execCommand("copy")) byId("copied").textContent = say("copied");
  byId("copy").focus();
});
