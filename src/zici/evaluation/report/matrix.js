// The matrix is one stop for Tab, and the arrow keys move among its red cells.
function startMatrix(matrix) {
  const cells = [...matrix.querySelectorAll("a")];
  const row = (cell) => cell.closest("tr").rowIndex;
  const column = (cell) => cell.parentElement.cellIndex;

  function nearestInNextRow(from, step) {
    const ahead = cells.filter((cell) => (row(cell) - row(from)) * step > 0);
    const apart = (measure, cell) => Math.abs(measure(cell) - measure(from));
    const nearer = (a, b) => apart(row, a) - apart(row, b) || apart(column, a) - apart(column, b);
    return ahead.sort(nearer)[0];
  }

  const moves = {
    ArrowLeft: (from) => cells[cells.indexOf(from) - 1],
    ArrowRight: (from) => cells[cells.indexOf(from) + 1],
    ArrowUp: (from) => nearestInNextRow(from, -1),
    ArrowDown: (from) => nearestInNextRow(from, 1),
  };
  const makeTheStop = (stop) => cells.forEach((cell) => (cell.tabIndex = cell === stop ? 0 : -1));

  for (const cell of cells) {
    cell.addEventListener("focus", () => makeTheStop(cell));
    cell.addEventListener("keydown", (event) => {
      if (!(event.key in moves) || event.altKey || event.metaKey) return;
      event.preventDefault();
      moves[event.key](cell)?.focus();
    });
  }
  makeTheStop(cells[0]);
  if (cells.length) matrix.tabIndex = -1;
  // A cell that takes focus must not lie under the labels, which stay in view.
  new ResizeObserver(([{ target }]) => {
    matrix.style.scrollPadding = `${target.offsetHeight}px 0 0 ${target.offsetWidth}px`;
  }).observe(matrix.querySelector("th"));
}

document.querySelectorAll(".matrix").forEach(startMatrix);
