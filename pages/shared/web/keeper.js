// Keeps the student's work in this browser, and the address bar up to date.
// Each tab has a record of its own, so tabs never overwrite each other; a new tab copies the newest.

const KEPT_TABS = 10;
const kept = { contents: {} }; // this page's own copy, which outlives a dropped connection
let database;

async function inStore(mode, use) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("id3lab", 1);
    opening.onupgradeneeded = () => ["records", "tables"].map((name) => opening.result.createObjectStore(name));
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(["records", "tables"], mode);
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const using = use(transaction.objectStore("records"), transaction.objectStore("tables"));
  return (await Promise.all([using, finished]))[0];
}

const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
const tableKeys = (record) => record.tables.map(([, key]) => key);

function loadRecord() {
  return inStore("readonly", async (records, tables) => {
    const all = (await result(records.getAll())).sort((a, b) => b.time - a.time);
    const entry = all.find(({ tab }) => tab === sessionStorage.id3lab) ?? all[0];
    for (const key of entry ? tableKeys(entry.record) : []) kept.contents[key] = await result(tables.get(key));
    kept.replaces = entry?.tab === sessionStorage.id3lab ? entry?.tab : undefined;
    return entry?.record;
  });
}

function saveRecord(tidy) {
  const { record, contents } = kept;
  // A duplicated tab inherits its id, so every page load takes a new one.
  kept.tab ??= `${Date.now()} ${Math.random()}`;
  return inStore("readwrite", async (records, tables) => {
    records.put({ tab: kept.tab, time: Date.now(), record }, kept.tab);
    sessionStorage.id3lab = kept.tab;
    if (!tidy) return;
    if (kept.replaces) records.delete(kept.replaces);
    kept.replaces = undefined;
    const all = (await result(records.getAll())).sort((a, b) => b.time - a.time);
    for (const { tab } of all.slice(KEPT_TABS)) records.delete(tab);
    const needed = all.slice(0, KEPT_TABS).flatMap((entry) => tableKeys(entry.record));
    const held = await result(tables.getAllKeys());
    for (const key of held) if (!needed.includes(key)) tables.delete(key);
    for (const key of tableKeys(record)) if (!held.includes(key)) tables.put(contents[key], key);
  }).then(() => (kept.failed = false), () => (kept.failed = true));
}

function showAddress() {
  const query = new URLSearchParams({ ...kept.query, step: kept.record.step });
  // Streamlit would add a history entry for every step, and bury the Back button.
  if (location.search !== `?${query}` || location.hash) history.replaceState(history.state, "", `?${query}`);
}

function keepStep(visit, step) {
  kept.shown = { visit, step };
  if (!kept.ready || visit !== kept.visit || kept.record.step === step) return;
  kept.record.step = step;
  showAddress();
  saveRecord(false);
}

async function keeper(component) {
  const { data, setTriggerValue } = (kept.component = component);
  const restore = (message) => {
    Object.assign(kept, { ready: false, awaited: kept.component.data.restored + 1 });
    kept.component.setTriggerValue("restore", message);
  };
  const linkInAddress = () => location.hash.match(/^#work=(.*)/)?.[1];
  onhashchange = () => linkInAddress() && restore({ link: linkInAddress() });
  onbeforeunload = (event) => {
    if (kept.component.data.unkept || (kept.failed && kept.record.own)) event.preventDefault();
  };
  Object.assign(kept.contents, data.contents);

  if (data.visit !== kept.visit) {
    Object.assign(kept, { visit: data.visit, ready: false, awaited: Infinity });
    const [link, reconnected] = [linkInAddress(), Boolean(kept.record)];
    const record = kept.record ?? (await loadRecord().catch(() => null));
    if (record || link || data.waiting) {
      return restore({ record: record && { ...record, contents: kept.contents }, link, reconnected });
    }
    kept.awaited = 0;
  }
  const { record, query, restored, visit } = kept.component.data;
  if (restored < kept.awaited) return; // saving now would overwrite the work on its way back
  if (tableKeys(record).some((key) => !kept.contents[key])) return setTriggerValue("resend", true);
  kept.contents = Object.fromEntries(tableKeys(record).map((key) => [key, kept.contents[key]]));
  // The theme changing calls this again with old data, whose step the stage has since left.
  const stale = kept.seen === kept.component.data && kept.shown?.visit === visit;
  const step = stale ? kept.record.step : record.step;
  Object.assign(kept, { record: { ...record, step }, query, ready: true, seen: kept.component.data });
  showAddress();
  saveRecord(true);
}
