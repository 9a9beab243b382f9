// Keeps the address bar up to date. Each history entry holds its own view, for reload and Back.

// Streamlit Community Cloud shows the app in a frame, under this path, and the address is outside it.
const FRAME_PATH = "/~/+/";
// WebKit throws past 100 changes in 10 seconds, and its older versions in 30.
const [QUICK_WRITES, WRITES_WINDOW_MS, SLOW_WRITE_MS] = [30, 30_000, 600];

const address = {
  writes: [],

  windows() {
    const framed = location.pathname.includes(FRAME_PATH) && parent !== window && unlessForbidden(() => parent.location.href);
    return framed ? [parent, window] : [window];
  },

  link() {
    return this.windows().map(({ location }) => location.hash.match(/^#work=(.*)/)?.[1]).find(Boolean);
  },

  arrival() {
    const [windows, link] = [this.windows(), (this.followed = this.link())];
    for (const each of windows) each.onhashchange = () => each.location.hash.startsWith("#work=") && each.location.reload();
    const reloaded = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    // A frame has the history of its page, and a page's entry may be newer than its address.
    const view = this.view ? JSON.stringify(this.view) : link ? null : windows[0].history.state?.id3lab;
    return { link, view, reloaded, stepped: !this.view && this.stepped };
  },

  update(data) {
    document.body.dataset.page = data.page; // for the styles
    const view = JSON.parse(data.view);
    const position = JSON.stringify(view.position);
    // The stage steps without waiting for Python, so it knows the step best.
    const ahead = this.step?.viewId === data.viewId && (data.page === "step" || position === this.position);
    if (ahead) view.position = this.step.position;
    else this.step = null;
    Object.assign(this, { data, view, position });
    // Python may store a step that it heard of late, which must not outlast the newer one.
    const overtaken = ahead && this.step.moved && data.facts.some(([key]) => key === data.positionKey);
    this.changed(overtaken && JSON.stringify(view.position));
  },

  changed(position) {
    if (this.data.waiting) return;
    browserStore.keepView(JSON.stringify(this.view), this.data.positionKey, position);
    this.writes = this.writes.filter((time) => time > Date.now() - WRITES_WINDOW_MS);
    if (this.writes.length < QUICK_WRITES) this.write();
    else this.timer ??= setTimeout(() => ((this.timer = null), this.write()), SLOW_WRITE_MS);
  },

  write() {
    if (this.link() && this.link() !== this.followed) return; // a new link, which is about to be loaded
    const [step = 1, , hidden] = this.view.position ?? [];
    const search = `?${new URLSearchParams({ ...this.data.query, step, ...(hidden && { hidden }) })}`;
    const id3lab = JSON.stringify(this.view);
    for (const { history, location } of this.windows()) {
      if (location.search === search && !location.hash && history.state?.id3lab === id3lab) continue;
      this.writes.push(Date.now());
      // Streamlit would add a history entry for every step, and bury the Back button.
      unlessForbidden(() => history.replaceState({ ...history.state, id3lab }, "", location.pathname + search));
    }
  },
};

// The home page only forwards to Step, and so would turn Back round.
addEventListener("popstate", () => location.pathname.endsWith("/") && history.back());

// The stage calls this with every scene that it shows.
function keepStep(viewId, number, hidden, place = null) {
  const earlier = address.step?.viewId === viewId && address.step;
  address.step = { viewId, position: [number, place, Boolean(hidden)], moved: earlier.moved };
  address.stepped ||= earlier && earlier.position[0] !== number;
  if (viewId !== address.data?.viewId) return;
  const [before = 1, placeBefore, wasHidden = false] = address.view.position ?? [];
  const moved = number !== before || Boolean(hidden) !== wasHidden;
  if (moved) address.step.moved = true;
  else address.step.position[1] ??= placeBefore;
  address.view.position = address.step.position;
  address.changed(moved && JSON.stringify(address.step.position));
}
