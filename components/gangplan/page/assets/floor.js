// The floor: each node is a bar with a slot for each GPU, stacked in its rack.

const MOST_LABELLED_NODES = 64;
const MOST_LARGE_NODES = 600;
const MOST_IN_A_STACK = 24;
const MOST_IN_LEGEND = 8;

const floor = withArrowKeys(element("div.plan"));
const { compare } = new Intl.Collator("en", { numeric: true });
const inOrder = (items) => items.toSorted((one, other) => compare(one.name, other.name));
const isLabelled = nodes.length <= MOST_LABELLED_NODES;

function nodeBar(node) {
  node.bar = element(node.closed ? "span.node.closed" : "span.node", isLabelled && element("span", node.name));
  node.bar.style.setProperty("--slots", Math.min(Math.max(node.gpus, 1), 16));
  node.bar.title = [`${node.name}: ${number(node.free)} of ${counted(node.gpus, "GPU")} free`, node.closed].filter(Boolean).join(", ");
  node.bar.dataset.address = addressOf(node);
  return node.bar;
}

/** Those of the node's workloads that `isShown` leaves out fade, so that the others stand out by more than colour. */
function paint(node, isShown) {
  let start = 0;
  const stops = node.held.map(({ workload, gpus }) => {
    const colour = `color-mix(in srgb, ${paintOf(workload.queue)} ${isShown(workload) ? 100 : 45}%, var(--card))`;
    return `${colour} ${(100 * start) / node.gpus}% ${(100 * (start += gpus)) / node.gpus}%`;
  });
  const fill = stops.length && node.gpus ? `linear-gradient(90deg, ${stops.join()}, transparent 0)` : "";
  if (fill !== node.fill) node.bar.style.setProperty("--fill", (node.fill = fill));
}

/** Generated names repeat that of the parent, which is right above. */
function domainBox(domain, parent) {
  const name = parent && domain.name.startsWith(`${parent.name}-`) ? domain.name.slice(parent.name.length + 1) : domain.name;
  const size = page.is_dump ? `${number(freeIn(domain.nodes))} free` : counted(sum(domain.nodes, (node) => node.gpus), "GPU");
  const heading = link("a.title", domain, element("b", name), element("span.quiet", size));
  heading.title = domain.name;
  const own = domain.own.length && element("div.nodes", ...inOrder(domain.own).map(nodeBar));
  const below = domain.children.length && element("div.domains", ...inOrder(domain.children).map((child) => domainBox(child, domain)));
  const look = below ? "upper" : domain.is_rack && domain.own.length <= MOST_IN_A_STACK ? "rack" : "wide";
  return (domain.box = element(`div.domain.${look}`, heading, below, own));
}

const floorLegend = element("div");

function queueLegend() {
  const entries = painted.slice(0, MOST_IN_LEGEND).map((queue) => link("a", queue, swatch(queue), queue.name));
  const more = painted.length > MOST_IN_LEGEND && element("span", `and ${number(painted.length - MOST_IN_LEGEND)} more`);
  const others = holding.has(undefined) && element("span", swatch(), "in no queue");
  const closed = nodes.some((node) => node.closed) && element("span", element("span.key.closed"), "takes no pods");
  return element("p.legend", ...entries, more, others, element("span", element("span.key.free"), "free"), closed);
}

/** `allowed` is a set of nodes or null; `marked` are the workloads that stand out, and `words` say why they do. */
function light({ allowed = null, marked = null, words = "" }) {
  const isShown = (workload) => !marked || marked.has(workload);
  for (const node of nodes) {
    paint(node, isShown);
    node.bar.classList.toggle("allowed", Boolean(allowed?.has(node)));
    node.bar.classList.toggle("barred", Boolean(allowed && !allowed.has(node)));
    node.bar.classList.toggle("marked", Boolean(marked && node.held.some(({ workload }) => marked.has(workload))));
  }
  const first = floor.querySelector(".marked");
  const entries = [allowed && ["allowed", "may run here"], allowed?.size < nodes.length && ["barred", "may not"], first && ["marked", words]];
  floorLegend.replaceChildren(page.is_dump ? queueLegend() : "", legend(entries.filter(Boolean)));
  const target = first ?? floor.querySelector(".allowed");
  if (target) scrollInside(floor, target.closest(".domain"));
}

const tops = [...inOrder(page.floor.filter((each) => each.is_rack)), ...page.floor.filter((each) => !each.is_rack)];
floor.classList.add(isLabelled ? "labelled" : nodes.length <= MOST_LARGE_NODES ? "large" : "small");
floor.append(element("div.domains", ...tops.map((domain) => domainBox(domain))));
floor.addEventListener("click", ({ target }) => {
  const address = target.closest(".node")?.dataset.address;
  if (address) location.hash = address;
});
setTabStop(floor, floor.querySelector("a"));
byId("floor").append(...(nodes.length ? [floorLegend, floor] : [element("p.quiet", "The input has no nodes. Give them with --nodes.")]));
