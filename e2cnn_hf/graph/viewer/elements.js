// Elements. A string among their children is always text, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const separated = (items, separator) => items.flatMap((item, at) => (at ? [separator, item] : [item]));
const remark = (...sentences) =>
  html("p", { class: "remark" }, separated(sentences.filter(Boolean), isChinese ? "" : " "));
const pageHeading = (...children) => html("h1", { tabindex: -1 }, children);

let noticeTimer;

function announce(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 4000);
}
