// The floor: each node is a bar with a slot for each GPU, stacked in its rack.

const MOST_LABELLED_NODES = 64;
const MOST_LARGE_NODES = 600;
const MOST_IN_A_STACK = 24;
const MOST_IN_LEGEND = 8;

const nodeOfBar = new Map();
const floor = withArrowKeys(element("div.plan"));
const size = nodes.length <= MOST_LABELLED_NODES ? "labelled" : nodes.length <= MOST_LARGE_NODES ? "large" : "small";

const freeOn = (node) => `${number(node.free)} of ${counted(node.gpus, "GPU")} free`;

function nodeBar(node) {
  const holders = new Set(node.held.map(({ workload }) => workload.queue?.name).filter(Boolean));
  node.bar = element(node.closed ? "span.node.closed" : "span.node", size === "labelled" && element("span", node.name));
  node.bar.style.setProperty("--slots", Math.min(Math.max(node.gpus, 1), 16));
  const room = page.is_dump ? freeOn(node) : counted(node.gpus, "GPU");
  node.bar.title = [`${node.name}: ${room}`, node.closed, holders.size && `held by ${[...holders].join(", ")}`].filter(Boolean).join("; ");
  node.bar.classList.toggle("held", node.held.length > 0);
  nodeOfBar.set(node.bar, node);
  paint(node);
  return node.bar;
}

/** The workloads that are not `marked` fade. A node with none that is marked fades by the style sheet, which is quicker. */
function paint(node, marked = null) {
  if (!node.held.length || !node.gpus) return;
  let start = 0;
  const stops = node.held.map(({ workload, gpus }) => {
    const own = paintOf(workload.queue);
    const colour = !marked || marked.has(workload) ? own : `color-mix(in srgb, ${own} 40%, var(--card))`;
    return `${colour} ${(100 * start) / node.gpus}% ${(100 * (start += gpus)) / node.gpus}%`;
  });
  node.bar.style.setProperty("--fill", `linear-gradient(90deg, ${stops.join()}, transparent 0)`);
}

/** A stack knows its height, so the browser can skip those that are out of sight. */
function stacks(some, height) {
  return Array.from({ length: Math.ceil(some.length / height) }, (_, index) => {
    const made = element("div.stack", ...some.slice(index * height, (index + 1) * height).map(nodeBar));
    made.style.setProperty("--count", made.childElementCount);
    return made;
  });
}

/** Generated names repeat that of the parent, which is right above. */
function domainBox(domain, parent) {
  const name = parent && domain.name.startsWith(`${parent.name}-`) ? domain.name.slice(parent.name.length + 1) : domain.name;
  const gpus = sum(domain.nodes, (node) => node.gpus);
  const room = !gpus ? counted(domain.nodes.length, "node") : page.is_dump ? `${number(freeIn(domain.nodes))} free` : counted(gpus, "GPU");
  const heading = link("a.title", domain, element("b", name), element("span.quiet", room));
  heading.title = domain.name;
  const below = domain.children.length && sideBySide(domain.children, domain);
  const look = below ? "upper" : domain.is_rack && domain.own.length <= MOST_IN_A_STACK ? "rack" : "wide";
  const height = look === "rack" ? MOST_IN_A_STACK : size === "small" ? 8 : 1;
  const own = domain.own.length && element("div.nodes", ...stacks(domain.own, height));
  domain.box = element(`div.domain.${look}`, heading, below, own);
  if (below) domain.box.style.setProperty("--racks", domain.box.querySelectorAll(".stack").length);
  return domain.box;
}

function sideBySide(some, parent) {
  const boxes = some.map((domain) => domainBox(domain, parent));
  return element(boxes.every((box) => box.matches(".rack")) ? "div.domains.racks" : "div.domains", ...boxes);
}

const choiceLegend = element("div");

function queueLegend() {
  const entries = painted.slice(0, MOST_IN_LEGEND).map((queue) => link("a", queue, swatch(queue), queue.name));
  const more = painted.length > MOST_IN_LEGEND && element("span", `and ${number(painted.length - MOST_IN_LEGEND)} more`);
  const others = holding.has(undefined) && element("span", swatch(), "in no queue");
  const closed = nodes.some((node) => node.closed) && element("span", element("span.key.closed"), "takes no pods");
  return element("p.legend", ...entries, more, others, element("span", element("span.key.free"), "free"), closed);
}

let lit = { allowed: null, nodes: [] };

/** `allowed` is a set of nodes or null; `marked` are the workloads that stand out, and `words` say why they do. */
function light({ allowed = null, isHopeless = false, marked = [], words = "" }) {
  for (const node of lit.nodes) {
    node.bar.classList.remove("marked");
    paint(node);
  }
  const [standing, held] = [new Set(marked), new Set(marked.flatMap((workload) => workload.nodes))];
  for (const node of held) {
    node.bar.classList.add("marked");
    paint(node, standing);
  }
  for (const node of allowed === lit.allowed ? [] : nodes) {
    node.bar.classList.toggle("allowed", Boolean(allowed?.has(node)));
    node.bar.classList.toggle("barred", Boolean(allowed && !allowed.has(node)));
  }
  lit = { allowed, nodes: held };
  floor.classList.toggle("faded", held.size > 0);

  const entries = [
    allowed?.size && ["allowed", isHopeless ? "a single pod fits here" : "may run here"],
    allowed?.size < nodes.length && ["barred", "may not run here"],
    held.size && ["marked", words],
  ].filter(Boolean);
  const first = floor.querySelector(held.size ? ".marked" : ".allowed");
  choiceLegend.replaceChildren(entries.length ? legend(entries) : "");
  if (first) scrollInside(floor, first.parentElement);
}

floor.classList.add(size, page.is_dump ? "dump" : "spec");
floor.append(sideBySide(page.floor));
floor.addEventListener("click", ({ target }) => {
  const node = nodeOfBar.get(target.closest(".node"));
  if (node) location.hash = addressOf(node);
});
setTabStop(floor, floor.querySelector("a"));
byId("floor-title").append(element("span.quiet", nodes.length && "Each bar is a node, with a slot for each GPU"));
byId("floor").append(...(nodes.length ? [page.is_dump ? queueLegend() : "", choiceLegend, floor] : [element("p.quiet", "The input has no nodes. Give them with --nodes.")]));
