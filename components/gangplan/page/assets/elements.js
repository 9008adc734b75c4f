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

const MARKS = { good: "✓", bad: "✕", waiting: "◔", unsure: "?", note: "•" };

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

const ROWS_AT_ONCE = 100;

/** A list that draws only as many rows as someone has asked for. */
class List {
  constructor(section, items, { row, ifEmpty, above }) {
    Object.assign(this, { items, row, ifEmpty });
    this.count = section.querySelector("h2").appendChild(element("span.quiet"));
    this.rows = withArrowKeys(element("div.rows"));
    section.append(...[items.length && above, this.rows].filter(Boolean));
    this.show(items);
  }

  show(matches, length = ROWS_AT_ONCE) {
    this.matches = matches;
    const isAll = matches.length === this.items.length;
    this.count.textContent = isAll ? number(matches.length) : `${number(matches.length)} of ${number(this.items.length)}`;
    this.drawn = new Map(matches.slice(0, length).map((item) => [item, this.row(item)]));
    this.rows.replaceChildren(...this.drawn.values());
    if (!matches.length) this.rows.append(element("p.quiet", isAll ? this.ifEmpty : "Nothing matches the search."));
    if (matches.length > length) this.rows.append(this.more(length));
    setTabStop(this.rows, this.rows.querySelector("a"));
    this.drawn.get(this.chosen)?.setAttribute("aria-current", "true");
  }

  more(length) {
    const button = element("button", `Show more (${number(this.matches.length - length)} left)`);
    button.addEventListener("click", () => {
      this.show(this.matches, length * 4);
      this.drawn.get(this.matches[length]).focus();
    });
    return button;
  }

  choose(item) {
    this.drawn.get(this.chosen)?.removeAttribute("aria-current");
    this.chosen = item;
    const row = this.drawn.get(item);
    if (!row) return;
    row.setAttribute("aria-current", "true");
    scrollInside(this.rows, row);
  }
}

/** Unlike scrollIntoView, this leaves the window where it is. */
function scrollInside(container, child) {
  const [outer, inner] = [container.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) container.scrollTop += inner.top - outer.top - 32;
}
