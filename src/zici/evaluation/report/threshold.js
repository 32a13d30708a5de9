// Each step is the highest threshold at which its figures hold, and then those figures.
function startThreshold(figure) {
  const steps = JSON.parse(figure.querySelector("#steps").content.textContent);
  const inputs = [...figure.querySelectorAll("input")];
  const line = figure.querySelector(".chosen");

  function show(source) {
    const threshold = source.valueAsNumber;
    const valid = threshold >= 0 && threshold <= 1;
    const [, ...figures] = valid ? steps.find(([highest]) => threshold <= highest) : [];
    figure.querySelectorAll("output").forEach((output, i) => (output.value = figures[i] ?? "-"));
    if (!valid) return;
    for (const input of inputs) if (input !== source) input.value = threshold;
    line.setAttribute("transform", `translate(${threshold * line.dataset.width})`);
  }

  for (const input of inputs) input.addEventListener("input", () => show(input));
  show(inputs[0]);
}

document.querySelectorAll("#rejection figure").forEach(startThreshold);
