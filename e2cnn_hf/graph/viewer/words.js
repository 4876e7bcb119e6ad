// The reader's language. The scripts speak English, and whatever chinese.js lacks stays so.

const isChinese = (new URLSearchParams(location.search).get("lang") ?? navigator.language).startsWith("zh");

const lookUp = (dictionary, key) => (Object.hasOwn(dictionary, key) ? dictionary[key] : undefined);
const inChinese = (dictionary, key) => (isChinese ? lookUp(dictionary, key) : undefined);
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const countFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

/** `{name}` takes a value, and `{fact|facts}` the form that fits `count`. */
function say(phrase, values = {}) {
  return (inChinese(CHINESE.phrases, phrase) ?? phrase).replace(/\{([^}|]+)(?:\|([^}]+))?\}/g, (_, name, plural) => {
    if (plural) return values.count === 1 ? name : plural;
    return name === "count" ? countFormat.format(values.count) : values[name];
  });
}

const ENGLISH_HEADINGS = {
  traced_stake: "Stake traced (%)",
  named_by: "Named in the reports of",
  unread: "Parts not read",
  controller: "Actual controller",
};
const ENGLISH_TERMS = {
  controller: "actual controller",
  parent: "controlling shareholder",
  owner: "owner through others",
  posts: "officers' other posts",
  profile: "company details",
  model: "prose",
  nominee: "nominees and funds",
};

/** A section may have its own word for a column. */
function heading(column, section) {
  const chinese = inChinese(CHINESE.headings, `${section}.${column}`) ?? inChinese(CHINESE.headings, column);
  const english = lookUp(ENGLISH_HEADINGS, column) ?? lookUp(data.headings, column);
  return chinese ?? english ?? capitalised(column.replaceAll("_", " "));
}

const titleOf = ({ name, title }) => inChinese(CHINESE.sections, name) ?? title;

/** A status, role, part or reason. */
function term(word) {
  const byPattern = (text, [pattern, words]) => text.replace(pattern, words);
  if (isChinese) return lookUp(CHINESE.terms, word) ?? CHINESE.patterns.reduce(byPattern, word);
  return lookUp(ENGLISH_TERMS, word) ?? word.replace(/^[a-z_]+$/, (name) => name.replaceAll("_", " "));
}

/** A predicate or a type. */
function glossed(label) {
  const gloss = !isChinese && lookUp(data.glosses, label);
  return gloss ? `${label} ${gloss}` : label;
}

const listed = (items) => items.join(isChinese ? "、" : ", ");
