CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Reports that a run has read and not yet added, so that a stopped run loses nothing.
CREATE TABLE finished (content TEXT PRIMARY KEY, stamp TEXT NOT NULL, report TEXT NOT NULL);

-- `content` and `origin` are digests of a file's bytes and of its path. `family` is shared by one issuer's reports.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY,
    document TEXT NOT NULL UNIQUE,
    year INTEGER,
    issuer INTEGER,
    family TEXT,
    linking INTEGER NOT NULL DEFAULT 0,
    content TEXT,
    origin TEXT,
    reading INTEGER,
    model TEXT,
    given_issuer TEXT,
    issuer_names TEXT NOT NULL,
    other_names TEXT NOT NULL,
    passages_read TEXT NOT NULL
);
CREATE INDEX reports_by_family ON reports (family);
CREATE INDEX reports_by_issuer ON reports (issuer);
CREATE INDEX reports_by_content ON reports (content);
CREATE INDEX reports_by_origin ON reports (origin);

CREATE TABLE parts (
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    part TEXT NOT NULL,
    status TEXT NOT NULL,
    rows INTEGER NOT NULL,
    page INTEGER,
    note TEXT
);
CREATE INDEX parts_by_report ON parts (report);

-- Each name of a report, once. `key` is what it means there, and is empty if it names nobody.
-- Linking adds those that no fact has, such as a glossary's and the issuer's own. The one of highest `rank` names its node.
CREATE TABLE mentions (
    id INTEGER PRIMARY KEY,
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    is_added INTEGER NOT NULL DEFAULT 0,
    is_issuers INTEGER NOT NULL DEFAULT 0,
    shown_name TEXT,
    name_key TEXT,
    key TEXT,
    rank INTEGER,
    node INTEGER
);
CREATE INDEX mentions_by_report ON mentions (report);
CREATE INDEX mentions_by_name ON mentions (name_key);
CREATE INDEX mentions_by_key ON mentions (key);
CREATE INDEX mentions_by_node ON mentions (node);

-- `subject` and `object` are mentions. `offsets` and `attributes` are JSON.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    subject INTEGER NOT NULL,
    predicate TEXT NOT NULL,
    object INTEGER NOT NULL,
    subject_node INTEGER,
    object_node INTEGER,
    is_outranked INTEGER NOT NULL DEFAULT 0,
    is_rejected INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL,
    score REAL NOT NULL,
    page INTEGER,
    sentence_number INTEGER NOT NULL,
    offsets TEXT NOT NULL,
    attributes TEXT NOT NULL,
    sentence TEXT NOT NULL
);
CREATE INDEX facts_by_report ON facts (report);
CREATE INDEX facts_by_subject ON facts (subject_node, predicate, object_node);
CREATE INDEX facts_by_object ON facts (object_node, predicate, subject_node);
CREATE INDEX rejected_facts ON facts (id) WHERE is_rejected;

-- Node 0 stands for nobody.
CREATE VIEW shown_facts AS SELECT * FROM facts
WHERE subject_node AND object_node AND subject_node != object_node AND NOT is_outranked AND NOT is_rejected;

-- Why two keys may be one thing, as an issuer's reports have it.
CREATE TABLE ties (family TEXT NOT NULL, key TEXT NOT NULL, other TEXT NOT NULL, reason INTEGER NOT NULL, document TEXT);
CREATE INDEX ties_by_family ON ties (family);

-- What tells a person from others of that name. `organisations` is a JSON list of keys.
CREATE TABLE people (
    family TEXT NOT NULL,
    key TEXT NOT NULL,
    name_key TEXT NOT NULL,
    sex TEXT,
    born INTEGER,
    organisations TEXT NOT NULL
);
CREATE INDEX people_by_family ON people (family);
CREATE INDEX people_by_name ON people (name_key, family);

-- The ties that were followed, and the node of each key that is not a node's id itself.
CREATE TABLE merges (
    key TEXT NOT NULL,
    other TEXT NOT NULL,
    reason INTEGER NOT NULL,
    document TEXT,
    PRIMARY KEY (key, other)
) WITHOUT ROWID;
CREATE TABLE merged_keys (key TEXT PRIMARY KEY, node_id TEXT NOT NULL) WITHOUT ROWID;

-- `issuers` counts those whose reports state a fact about it, and `strength` ranks the strongest such fact.
CREATE TABLE nodes (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT,
    type TEXT,
    is_issuer INTEGER NOT NULL DEFAULT 0,
    issuers INTEGER NOT NULL DEFAULT 0,
    strength INTEGER
);
CREATE INDEX shared_nodes ON nodes (strength, issuers DESC, id) WHERE issuers > 1;
