// A whole table, to the clipboard or to a CSV file, in a form that a spreadsheet takes unharmed.

const LIKE_A_FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/;
const isCodeWithZeros = (cell) => typeof cell === "string" && /^0\d+$/.test(cell);

function gridOf({ name, columns, rows }) {
  const headings = columns.map((column) => heading(column, name));
  return [headings, ...rows.map((row) => columns.map((column) => plainValue(column, row.get(column))))];
}

const asText = (cell) => (typeof cell === "string" && LIKE_A_FORMULA.test(cell) ? `'${cell}` : String(cell));
const quoted = (text) => (/[",\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

function exportTable(table, name) {
  // CSV has no types, and this is the one way to make a spreadsheet keep the zeros.
  const field = (cell) => quoted(isCodeWithZeros(cell) ? `="${cell}"` : asText(cell));
  const lines = gridOf(table).map((cells) => `${cells.map(field).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" }));
  html("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function markupOf(grid) {
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const format = (cell) => (isCodeWithZeros(cell) ? ` style='mso-number-format:"\\@"'` : "");
  const row = (cells) => `<tr>${cells.map((cell) => `<td${format(cell)}>${escaped(asText(cell))}</td>`).join("")}</tr>`;
  return `<table>${grid.map(row).join("")}</table>`;
}

function copyTable(table) {
  const grid = gridOf(table);
  const fill = (event) => {
    const line = (cells) => cells.map((cell) => quoted(asText(cell))).join("\t");
    event.clipboardData.setData("text/plain", grid.map(line).join("\n"));
    event.clipboardData.setData("text/html", markupOf(grid));
    event.preventDefault();
  };
  // navigator.clipboard is missing from a page that an office serves over plain HTTP.
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (isCopied) announce(say("Copied {count} {row|rows}", { count: table.rows.length }));
  else announce(say("The browser refused to copy. Use Export CSV."));
}
