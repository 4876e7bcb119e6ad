// Draws the view that the address names, and keeps the reader's place in it.

const PAGES = { "": startPage, party: partyPage, links: linksPage, facts: factsPage, search: searchPage };
const MENU = { "": "Companies", links: "Links between companies", facts: "All facts" };
const [masthead, view, panel] = ["masthead", "view", "evidence"].map((id) => document.getElementById(id));
/** The scroll position and the focus with which each view was left. */
const places = new Map();

const focusable = () => [...view.querySelectorAll("a, button, input, select")];
const withKey = (key) => key && view.querySelector(`[data-key="${CSS.escape(key)}"]`);

function drawMasthead() {
  document.documentElement.lang = isChinese ? "zh-CN" : "en";
  panel.setAttribute("aria-label", heading("evidence"));
  const entry = ([page, words]) => html("a", { href: address({ page }), "data-page": page }, say(words));
  filled(masthead, {}, [
    html("a", { href: address({}), class: "brand" }, say("Annual report graph")),
    html("nav", {}, Object.entries(MENU).map(entry)),
    searchBox(),
    html("a", { id: "language", lang: isChinese ? "en" : "zh" }, isChinese ? "English" : "中文"),
  ]);
}

function drawView() {
  citable.clear();
  const [last] = here.page ? currentTrail() : [];
  const back = last && html("a", { href: last.to, class: "back", onclick: returnTo }, `← ${last.title}`);
  const content = (lookUp(PAGES, here.page) ?? missingPage)();
  view.replaceChildren(html("div", { "data-page": here.page || "start" }, back, content));
  document.title = `${view.querySelector("h1").textContent} · ${say("Annual report graph")}`;
  for (const entry of masthead.querySelectorAll("nav a")) entry.ariaCurrent = entry.dataset.page === here.page || null;
  const search = document.getElementById("search");
  const text = here.page === "search" ? option("q") : "";
  if (search.value !== text) search.value = text;
}

/** Returns the link that opens it, if that is on screen. */
function drawEvidence() {
  const key = option("evidence");
  panel.hidden = !key;
  panel.replaceChildren(html("div", {}, key && evidencePanel(key)));
  panel.scrollTop = 0;
  document.getElementById("language").href = `?lang=${isChinese ? "en" : "zh"}${address(here)}`;
  for (const each of view.querySelectorAll(".cited")) each.classList.remove("cited");
  // Two rows can say the same.
  const opener = key && document.activeElement.dataset.key === key ? document.activeElement : withKey(key);
  if (opener) opener.classList.add("cited");
  return opener;
}

function jumpToSection() {
  const section = view.querySelector(`[data-section="${CSS.escape(option("section"))}"]`);
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
  return section;
}

function currentPlace() {
  const focused = document.activeElement;
  const position = focusable().indexOf(focused);
  return { top: scrollY, key: focused.dataset.key, position, caret: focused.selectionEnd };
}

/** A control that is gone, such as "Show all", leaves the focus to whatever now has its position. */
function restore({ top, key, position, caret }) {
  const target = withKey(key) || focusable()[position];
  target?.focus({ preventScroll: true });
  if (target?.type === "search") target.setSelectionRange(caret, caret);
  scrollTo(0, top);
}

/** `isReturn` is true for Back and Forward. */
function show(isReturn) {
  const [last, lastView, place] = [here, addressWith({}), currentPlace()];
  places.set(address(last), place);
  here = parsedAddress(location.hash);
  const isSameView = addressWith({}) === lastView;
  const isSamePage = here.page === last.page && here.id === last.id;
  const isTyping = !isReturn && document.activeElement.id === "search";
  const lastOpener = view.querySelector(".cited");
  if (!isSameView) drawView();
  const opener = drawEvidence();

  if (isSameView) {
    lastOpener?.focus({ preventScroll: true });
  } else if (isReturn && places.has(address(here))) {
    restore(places.get(address(here)));
  } else if (isSamePage && !isReturn && (option("tab") === (last.options.tab ?? "") || withKey(place.key))) {
    restore(place);
  } else {
    scrollTo(0, 0);
    if (!jumpToSection() && !isTyping) view.querySelector("h1").focus({ preventScroll: true });
  }
  focusEvidence(opener);
}

function focusEvidence(opener) {
  if (panel.hidden) return;
  opener?.scrollIntoView({ block: "nearest" });
  panel.focus({ preventScroll: true });
}

/** Like Back, but past the views of this page. */
function returnTo(event) {
  if (!isPlainClick(event)) return;
  event.preventDefault();
  const [last, ...earlier] = currentTrail();
  history.pushState(earlier, "", last.to);
  show(true);
}

const isPlainClick = (event) => !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#/']");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  go(link.getAttribute("href"));
  if (link.dataset.jump) jumpToSection();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !panel.hidden) go(addressWith({}));
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    document.getElementById("search").focus();
  }
});

let lastWidth = innerWidth;
addEventListener("resize", () => {
  const isWidthNew = innerWidth !== lastWidth;
  lastWidth = innerWidth;
  if (!isWidthNew || !view.querySelector(".chart")) return;
  const place = currentPlace();
  drawView();
  drawEvidence();
  restore(place);
});
addEventListener("navigated", () => show(false));
addEventListener("popstate", () => show(true));

history.scrollRestoration = "manual";
drawMasthead();
drawView();
jumpToSection();
focusEvidence(drawEvidence());
