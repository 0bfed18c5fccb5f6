// Pays, weights, awards and every other number of the file, as tables of fields.

import { byId, html } from "../../static/js/dom.js";
import { draft, paste, type } from "./draft.js";
import * as fields from "./fields.js";

/** @import {Cell, Key, Table} from "./server.js" */

/** @param {Table[]} tables */
const cellsOf = (tables) =>
  tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells)).filter((cell) => !!cell);

/**
 * @param {Table[]} tables
 * @param {Element} [typedIn]
 */
export function showNumbers(tables, typedIn) {
  const cells = cellsOf(tables);
  const saved = new Map(cellsOf(draft.savedOutline?.tables ?? []).map((x) => [x.label, x.value]));
  const shape = [cells.map(({ key }) => key), tables.map(({ note }) => note)];
  fields.shaped(byId("cards"), [shape, draft.savedOutline?.faces], () => tables.map(card));
  for (const [index, field] of [...byId("cards").querySelectorAll("input")].entries()) {
    fields.showNumber(field, cells[index].value, saved.get(cells[index].label), typedIn);
  }
}

/** @param {Table} table */
function card({ title, note, columns, rows }) {
  /** @type {(cell: Cell, top: number, left: number) => Node} */
  const entry = (cell, top, left) => {
    const field = fields.numberField(cell.label, "input", () =>
      type(field, { changes: [[cell.key, field.value]] }),
    );
    field.addEventListener("paste", (event) => {
      const pasted = fields.pastedRows(event);
      if (pasted.flat().length < 2) return;
      event.preventDefault();
      const aimed = pasted
        .flatMap((row, y) => row.map((text, x) => ({ text, at: rows[top + y]?.cells[left + x] })))
        .filter(({ text }) => text);
      /** @type {[Key, string][]} */
      const changes = aimed.flatMap(({ text, at }) => (at ? [[at.key, text]] : []));
      if (changes.length === aimed.length) paste(field, changes);
      else
        fields.showRefusal(field, "These cells do not fit the table from here. Copy only numbers.");
    });
    return field;
  };
  const lines = rows.map(({ name, cells }, top) =>
    fields.tableRow(
      fields.named(name),
      cells.map((cell, left) => (cell ? [entry(cell, top, left)] : [])),
    ),
  );
  const head = columns.length ? [fields.tableHead(["", ...columns])] : [];
  return html(
    "article",
    { class: columns.length > 3 ? "wide" : "" },
    html("h2", {}, title.replaceAll(/\.(?=(?:[^"]*"[^"]*")*[^"]*$)/g, " › ")),
    html("table", {}, ...head, ...lines),
    html("p", { class: "note" }, note),
  );
}
