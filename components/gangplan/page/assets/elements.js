// The data, and the pieces that every part of the page is made of. Text only ever enters the page as text nodes.

const page = JSON.parse(document.getElementById("data").textContent);

const byId = (id) => document.getElementById(id);
const number = new Intl.NumberFormat("en", { maximumFractionDigits: 1 }).format;
const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** `tag` may carry classes, as in "span.quiet". Children that are null, false or empty are left out. */
function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.className = classes.join(" ");
  made.append(...children.filter(Boolean));
  return made;
}

function link(tag, item, ...children) {
  return Object.assign(element(tag, ...children), { href: addressOf(item) });
}

function addressOf(item) {
  return `#${item.sort}=${encodeURIComponent(item.id)}`;
}

const MARKS = { good: "✓", bad: "✕", waiting: "◔", unsure: "?", note: "•", warning: "!" };

function badge(tone, words) {
  return element(`span.badge.${tone}`, `${MARKS[tone]} ${words}`);
}

function swatch(queue) {
  const made = element("span.swatch");
  made.style.background = paintOf(queue);
  return made;
}

function legend(entries) {
  return element("p.legend", ...entries.map(([look, words]) => element("span", element(`span.key.${look}`), words)));
}

/** One stop of the Tab key for all the links in a container, and arrow keys among them. */
function withArrowKeys(container) {
  const steps = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };
  container.addEventListener("keydown", (event) => {
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    const links = [...container.querySelectorAll("a")];
    const next = Math.min(Math.max(links.indexOf(event.target) + steps[event.key], 0), links.length - 1);
    links[next]?.focus();
    event.preventDefault();
  });
  container.addEventListener("focusin", ({ target }) => target.matches("a") && setTabStop(container, target));
  return container;
}

function setTabStop(container, stop) {
  for (const each of container.querySelectorAll("a:not([tabindex='-1'])")) each.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

function button(words, onClick) {
  const made = element("button", words);
  made.addEventListener("click", onClick);
  return made;
}

const ROWS_AT_ONCE = 50;

/** A list that draws only a stretch of its rows. `isListed` folds some of them away, but not from a search. */
class List {
  constructor(section, items, { row, ifEmpty, above, isListed = () => true }) {
    Object.assign(this, { items, row, ifEmpty, isListed, made: new Map() });
    this.count = section.querySelector("h2").appendChild(element("span.quiet"));
    this.rows = withArrowKeys(element("div.rows"));
    section.append(...[items.length && above, this.rows].filter(Boolean));
    this.show(null);
  }

  /** `found` is null while nothing is searched for. */
  show(found) {
    this.found = found;
    this.count.textContent = `${found ? `${number(found.length)} of ` : ""}${number(this.items.length)}`;
    this.draw(0, ROWS_AT_ONCE);
  }

  get listed() {
    return this.found ?? this.items.filter(this.isListed);
  }

  rowOf(item) {
    if (!this.made.has(item)) this.made.set(item, this.row(item));
    return this.made.get(item);
  }

  draw(start = this.start, end = this.end) {
    const [{ listed }, focused] = [this, document.activeElement];
    Object.assign(this, { start: Math.max(Math.min(start, listed.length - 1), 0), end });
    const step = Math.max(3 * (end - this.start), ROWS_AT_ONCE);
    const more = (words, from, to, next) =>
      button(words, () => {
        this.draw(from, to);
        this.rowOf(listed[next]).focus();
      });
    const parts = [
      this.start > 0 && more(`Show earlier (${number(this.start)})`, this.start - step, end, this.start - 1),
      ...listed.slice(this.start, end).map((item) => this.rowOf(item)),
      end < listed.length && more(`Show more (${number(listed.length - end)} left)`, this.start, end + step, end),
      !listed.length && element("p.quiet", this.items.length ? "Nothing matches the search." : this.ifEmpty),
    ];
    this.rows.replaceChildren(...parts.filter(Boolean));
    setTabStop(this.rows, this.rows.querySelector("a"));
    if (this.rows.contains(focused)) focused.focus({ preventScroll: true });
  }

  choose(item) {
    this.current?.removeAttribute("aria-current");
    if (item?.sort !== this.items[0]?.sort || !item) return;
    this.current = this.rowOf(item);
    this.current.setAttribute("aria-current", "true");
    const place = this.listed.indexOf(item);
    if (place < 0) return;
    if (!this.current.isConnected) this.draw(place - ROWS_AT_ONCE / 2, place + ROWS_AT_ONCE / 2);
    else if (this.end < place + ROWS_AT_ONCE / 2) this.draw(this.start, place + ROWS_AT_ONCE); // for what it unfolds
    setTabStop(this.rows, this.current);
    scrollInside(this.rows, this.current);
  }
}

/** Unlike scrollIntoView, this leaves the window where it is. The container may reach below the window. */
function scrollInside(container, child) {
  const [outer, inner] = [container.getBoundingClientRect(), child.getBoundingClientRect()];
  const bottom = outer.top < innerHeight ? Math.min(outer.bottom, innerHeight) : outer.bottom;
  if (inner.top < outer.top || inner.bottom > bottom) container.scrollTop += inner.top - outer.top - 32;
}
