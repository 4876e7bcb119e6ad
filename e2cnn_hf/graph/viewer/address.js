// The address holds all that a view shows: #/party/stock:000001?year=2020&evidence=…

const LONGEST_TRAIL = 50;

/** The view on screen. */
let here = parsedAddress(location.hash);

function parsedAddress(hash) {
  const [, page = "", id = "", query = ""] = hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)$/s) ?? [];
  // Unlike decodeURIComponent, this takes an address that a mail program has cut short.
  const decoded = new URLSearchParams(`id=${id}`).get("id");
  return { page, id: decoded, options: Object.fromEntries(new URLSearchParams(query)) };
}

function address({ page = "", id = "", options = {} }) {
  const given = Object.entries(options).filter(([, value]) => value !== null && value !== undefined && value !== "");
  const query = String(new URLSearchParams(given));
  return `#/${page}${id && `/${encodeURIComponent(id).replaceAll("%3A", ":")}`}${query && `?${query}`}`;
}

const option = (name) => lookUp(here.options, name) ?? "";

/** This view with other options, and its evidence closed unless they open one. */
const addressWith = (options) => address({ ...here, options: { ...here.options, evidence: null, ...options } });
const partyAddress = (party, options = {}) => address({ page: "party", id: party.id, options });

/** The pages that led here, the last first. All the views of one page share it. */
const currentTrail = () => history.state ?? [];

function go(target, { replace = false } = {}) {
  const next = parsedAddress(target);
  const isSamePage = next.page === here.page && next.id === here.id;
  const left = { title: document.querySelector("h1").textContent, to: address(here) };
  const trail = isSamePage ? currentTrail() : [left, ...currentTrail()].slice(0, LONGEST_TRAIL);
  history[replace || address(next) === address(here) ? "replaceState" : "pushState"](trail, "", target);
  dispatchEvent(new Event("navigated"));
}
