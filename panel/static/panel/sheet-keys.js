// A spreadsheet's keys, on the budget's cells.

import * as sheet from "./sheet.js";

const visible = (name) => sheet.cells().filter((cell) => cell.closest("details").open && (!name || cell.name === name));

function move(cell, step, among) {
  const next = among[among.indexOf(cell) + step];
  next?.focus();
  next?.scrollIntoView({ block: "nearest" });
  return next;
}

function undo() {
  sheet.submit(document.getElementById("herramientas"));
}

/** Says whether the key was one of the sheet's. */
function onCell(cell, { key, shiftKey, altKey, ctrlKey, metaKey }) {
  const line = cell.closest(".line");
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: shiftKey ? -1 : 1 }[key];
  const control = ctrlKey || metaKey;
  if (step && altKey) {
    sheet.act(line, step < 0 ? "subir" : "bajar");
  } else if (step) {
    if (key === "Enter") sheet.save(cell);
    move(cell, step, visible(cell.name));
  } else if (key === "Tab") {
    return !shiftKey && Boolean(move(cell, 1, visible()));
  } else if (key === "Escape") {
    cell.value = cell.defaultValue;
    sheet.refuse(cell, "");
    cell.select();
  } else if (key === "F2") {
    line.querySelector("a").click();
  } else if (key === "Insert" && !shiftKey && !control) {
    (line.closest(".group").querySelector(".group-tools a") ?? document.getElementById("nuevo-concepto")).click();
  } else if (key === "Delete" && control) {
    move(cell, 1, visible(cell.name)) ?? move(cell, -1, visible(cell.name));
    sheet.act(line, "quitar");
  } else {
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isCell = target.matches(sheet.CELLS);
  const isTyping = isCell ? sheet.isUnsaved(target) : target.matches("input:not([type=checkbox]), textarea");
  if (key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) undo();
  else if (key === "Escape" && target.closest("#ficha")) sheet.closeCard();
  else if (!(isCell && onCell(target, event))) return;
  event.preventDefault();
});

document.addEventListener("paste", (event) => {
  const rows = event.clipboardData.getData("text").trimEnd().split(/\r?\n/).map((row) => row.split("\t"));
  if (!event.target.matches(sheet.CELLS) || rows.flat().length < 2) return;
  event.preventDefault();
  const lines = [...document.querySelectorAll("details[open] .line:has(a)")];
  const names = ["cantidad", "precioUnitario"].slice(event.target.name === "cantidad" ? 0 : 1);
  lines.slice(lines.indexOf(event.target.closest(".line"))).slice(0, rows.length).forEach((line, down) => {
    names.forEach((name, across) => {
      const cell = line.querySelector(`[name="${name}"]:not([readonly])`);
      if (!cell || !rows[down][across]?.trim()) return;
      cell.value = rows[down][across].trim();
      sheet.save(cell);
    });
  });
});
