// The lists of workloads, queues and findings, and the totals above them.

function workloadRow(workload) {
  const { name, namespace, queue, gpus, tone, state, reasons } = workload;
  const about = [namespace !== queue?.name && `namespace ${namespace}`, queue && `queue ${queue.name}`, gpus && counted(gpus, "GPU")].filter(Boolean).join(" · ");
  const heading = element("span.heading", element("b", name), element("span.quiet", about), badge(tone, state));
  return link("a.row.workload", workload, heading, tone !== "good" && element("span.reason", reasons[0]));
}

const FIGURES = page.is_dump ? ["guarantee", "share", "limit", "used", "waiting"] : ["guarantee", "share", "limit"];
const allGpus = sum(nodes, (node) => node.gpus);

// In a large tree each level has its own scale, or the teams would be invisible beside their departments.
const isLargeTree = queues.length > 40;
const isTree = queues.some((queue) => queue.parent);
const isScaledByLevel = isLargeTree && isTree;
const levelOf = (queue) => (isScaledByLevel ? queue.line.length : 0);
const scales = [];
for (const queue of queues) {
  const { guarantee, share, limit, used, waiting } = queue;
  const reach = Math.min(Math.max(limit, used + waiting), allGpus || Infinity);
  scales[levelOf(queue)] = Math.max(scales[levelOf(queue)] ?? 1, guarantee, share, used, reach);
}

function bars(queue) {
  const percent = (amount) => `${Math.min((100 * amount) / scales[levelOf(queue)], 100)}%`;
  const drawn = FIGURES.filter((figure) => queue[figure] || (figure === "limit" && queue.limit === 0)).map((figure) => {
    const bar = element(`span.${figure}`);
    bar.style.width = percent(queue[figure]);
    if (figure === "waiting") bar.style.left = percent(queue.used);
    return bar;
  });
  return element("span.bars", ...drawn);
}

// A large tree starts folded, down to the first level that has more than one queue.
const tops = queues.filter((queue) => !queue.parent);
const isAlone = (queue) => (queue.parent?.children ?? tops).length === 1;
const unfolded = new Set(queues.filter((queue) => !isLargeTree || queue.line.every(isAlone)));

function fold(some, isOpen) {
  const changed = some.filter((queue) => queue.children.length && unfolded.has(queue) !== isOpen);
  for (const queue of changed) {
    unfolded[isOpen ? "add" : "delete"](queue);
    lists.queues.rowOf(queue).ariaExpanded = isOpen;
  }
  if (changed.length) lists.queues.draw();
}

function queueRow(queue) {
  const marks = [queue.children.length && element("span.caret"), queue.paint && swatch(queue)].filter(Boolean);
  if (!marks.length && (isTree || painted.length)) marks.push(element("span.swatch")); // blank, to keep the names in line
  const name = element("span.name", ...marks, element("b", queue.name));
  name.title = queue.name;
  name.style.paddingLeft = `${queue.line.length - 1}rem`;
  const figures = FIGURES.map((figure) => element("span.figure", queue[figure] === null ? "–" : number(queue[figure])));
  const row = link("a.row.queue", queue, name, bars(queue), ...figures);
  row.ariaLabel = [queue.name, ...FIGURES.map((figure) => `${figure} ${queue[figure] ?? "none"}`)].join(", ");
  if (queue.children.length) {
    row.ariaExpanded = unfolded.has(queue);
    row.addEventListener("click", () => row.ariaCurrent && fold([queue], !unfolded.has(queue)));
  }
  return row;
}

function queueHeadings() {
  const headings = FIGURES.map((figure) => element("span.figure", element(`span.key.${figure}`), figure));
  byId("queues").style.setProperty("--figures", FIGURES.length);
  return element("div.queue.headings", element("span"), element("span", isScaledByLevel ? "GPUs, scaled by level" : "GPUs"), ...headings);
}

const TONES = { error: "bad", warning: "warning", info: "note" };

function findingRow({ severity, place, rule, message, fix }) {
  const heading = element("span.heading", element("code", place), element("span.quiet", rule), badge(TONES[severity], severity));
  return element("div.row.finding", heading, element("span", message), element("span", element("b", "Fix: "), fix));
}

const lists = {
  workloads: new List(byId("workloads"), workloads, { row: workloadRow, ifEmpty: "The input has no workloads for a batch scheduler." }),
  queues: new List(byId("queues"), queues, {
    row: queueRow,
    ifEmpty: "The input has no queues.",
    above: queueHeadings(),
    isListed: (queue) => queue.line.every((each) => each === queue || unfolded.has(each)),
  }),
  findings: new List(byId("findings"), findings, { row: findingRow, ifEmpty: "The rules found nothing." }),
};
byId("findings").append(...page.notes.map((words) => element("p.quiet.note", words)));

function total(words, amount) {
  return element("div", element("dt", words), element("dd", number(amount)));
}

const withTone = (...tones) => workloads.filter(({ tone }) => tones.includes(tone)).length;
const withSeverity = (wanted) => findings.filter(({ severity }) => severity === wanted).length;

byId("totals").append(
  ...(nodes.length ? [total("Nodes", nodes.length), total("GPUs", allGpus)] : []),
  ...(nodes.length && page.is_dump ? [total("Idle GPUs", freeIn(nodes))] : []),
  total("Queues", queues.length),
  ...(page.is_dump ? [total("Running", withTone("good")), total("Waiting", workloads.filter((each) => each.waits).length)] : []),
  ...(!page.is_dump && workloads.length ? [total("Can start", withTone("good")), total("Can never start", withTone("bad"))] : []),
  ...(!page.is_dump && withTone("unsure") ? [total("Unknown", withTone("unsure"))] : []),
  total("Errors", withSeverity("error")),
  total("Warnings", withSeverity("warning")),
);
