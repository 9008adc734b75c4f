// Queues, workloads, nodes and domains refer to each other by their place in a list. Here they become references.

const { queues, workloads, nodes, findings } = page;

const nodeSets = new Map();

/** Where a queue or workload may run. Null if the input does not say. */
function allowedNodes({ area }) {
  if (area === null) return null;
  if (!nodeSets.has(area)) nodeSets.set(area, new Set(page.areas[area].flatMap(([start, end]) => nodes.slice(start, end))));
  return nodeSets.get(area);
}

for (const queue of queues) {
  Object.assign(queue, { sort: "queue", parent: queues[queue.parent], children: [], workloads: [] });
  queue.parent?.children.push(queue);
  queue.line = [...(queue.parent?.line ?? []), queue];
}
for (const workload of workloads) {
  const holders = workload.holders.map((index) => workloads[index]);
  Object.assign(workload, { sort: "workload", queue: queues[workload.queue], holders, nodes: [] });
  for (const queue of workload.queue?.line ?? []) queue.workloads.push(workload);
}
for (const node of nodes) {
  const held = node.held.map(([index, gpus]) => ({ workload: workloads[index], gpus }));
  Object.assign(node, { sort: "node", id: node.name, held, free: Math.max(node.gpus - sum(held, (each) => each.gpus), 0) });
  for (const { workload } of held) workload.nodes.push(node);
}

const domains = page.floor.flatMap(function withThoseBelow(domain) {
  const below = domain.children.flatMap(withThoseBelow);
  const own = domain.nodes.map((index) => nodes[index]);
  Object.assign(domain, { sort: "domain", own, nodes: [...own, ...domain.children.flatMap((each) => each.nodes)] });
  return [domain, ...below];
});

const bySort = new Map(Object.entries({ queue: queues, workload: workloads, node: nodes, domain: domains }));
const itemAt = (sort, id) => bySort.get(sort)?.find((item) => item.id === id);

/** Idle GPUs on a node that takes no pods are of no use to anyone. */
const freeIn = (some) => sum(some, (node) => (node.closed ? 0 : node.free));

// These stay apart under the common kinds of colour blindness. Further queues get a hue of their own.
const COLOURS = ["#3b82c4", "#e69f00", "#109e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a6fd1", "#b5ac2f"];
const holding = new Set(nodes.flatMap((node) => node.held.map(({ workload }) => workload.queue)));
const painted = queues.filter((queue) => holding.has(queue)).sort((one, other) => other.used - one.used);
painted.forEach((queue, rank) => {
  queue.paint = COLOURS[rank] ?? `oklch(${0.62 + (rank % 3) * 0.07} 0.12 ${(rank * 137.5) % 360})`;
});

const paintOf = (queue) => queue?.paint ?? "var(--no-queue)";
