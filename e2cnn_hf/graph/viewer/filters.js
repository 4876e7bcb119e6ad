// Controls whose values are options of the address.

/** Unlike NFKC alone, it also drops case and spaces. */
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** `choices` maps each value to its words. One that only the address has is shown too, since it is applied. */
function choiceFilter(name, label, choices) {
  const chosen = option(name);
  const all = new Map([["", say("All")], ...choices]);
  if (!all.has(chosen)) all.set(chosen, chosen);
  const onchange = (event) => go(addressWith({ [name]: event.target.value }));
  const options = [...all].map(([value, words]) => html("option", { value, selected: value === chosen }, words));
  return html("label", {}, html("span", {}, label), html("select", { name, "data-key": name, onchange }, options));
}

/** Calls `onText` with what is typed, but not while an input method is still composing it. */
function typedText(onText) {
  const handle = (event) => event.isComposing || onText(event.target.value);
  return { type: "search", autocomplete: "off", oninput: handle, oncompositionend: handle };
}

function textFilter(name, label) {
  // One word is one step of the history, not one for each letter.
  const typed = typedText((text) => go(addressWith({ [name]: text }), { replace: Boolean(option(name) && text) }));
  const input = html("input", { ...typed, name, "data-key": name, value: option(name) });
  return html("label", {}, html("span", {}, label), input);
}

function filterBar(names, ...controls) {
  const cleared = addressWith(Object.fromEntries(names.map((name) => [name, null])));
  const clear = names.some(option) && html("a", { href: cleared, class: "clear" }, say("Clear filters"));
  return html("div", { class: "filters" }, controls, clear);
}
