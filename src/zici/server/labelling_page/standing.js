// Whether the model is getting better, and what training is doing.

import { bar, byId, element } from "./elements.js";
import { say } from "./phrases.js";

export function showStanding(view) {
  const { n_texts: total, scores, gained, lost, verdict } = view.standing;
  const change = total && scores.length > 1 ? say("change", gained, lost) : "";
  byId("verdict").replaceChildren(element(`b.${verdict}`, say(verdict)), element("span.note", change));
  byId("scores").replaceChildren(...(total ? scores.map((score) => scoreRow(score, total)) : []));
  byId("method").textContent = say(view.has_dev ? "onDev" : "onSpotChecks", total);
  byId("training-state").textContent = trainingState(view);
  byId("retrain").disabled = view.is_training || !(view.n_unlearnt || view.training_problem);
}

function scoreRow({ n_examples: examples, right, wrong_action: wrong }, total) {
  const [size, score] = [say("examples", examples), say("score", right, total, wrong)];
  return element("li", element("span.note", size), bar(right / total), element("span.note", score));
}

function trainingState(view) {
  if (view.is_training) return say("training");
  if (view.training_problem) return say("trainingFailed", view.training_problem);
  return say("untilTraining", view.n_trainings, view.retrain_every - view.n_unlearnt);
}
