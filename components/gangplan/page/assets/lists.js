// The lists of workloads, queues and findings, and the totals above them.

function workloadRow(workload) {
  const { name, namespace, queue, gpus, tone, state, reasons } = workload;
  const about = [namespace !== queue?.name && namespace, queue && `queue ${queue.name}`, gpus && counted(gpus, "GPU")].filter(Boolean).join(" · ");
  const heading = element("span.heading", element("b", name), element("span.quiet", about), badge(tone, state));
  return link("a.row.workload", workload, heading, tone !== "good" && element("span.reason", reasons[0]));
}

const FIGURES = page.is_dump ? ["guarantee", "share", "limit", "used", "waiting"] : ["guarantee", "share", "limit"];
const allGpus = sum(nodes, (node) => node.gpus);

// In a large tree each level has its own scale, or the teams would be invisible beside their departments.
const isScaledByLevel = queues.length > 40;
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

function queueRow(queue) {
  const name = element("span.name", queue.paint && swatch(queue), element("b", queue.name));
  name.style.paddingLeft = `${queue.line.length - 1}rem`;
  const figures = FIGURES.map((figure) => element("span.figure", queue[figure] === null ? "–" : number(queue[figure])));
  const row = link("a.row.queue", queue, name, bars(queue), ...figures);
  row.ariaLabel = [queue.name, ...FIGURES.map((figure) => `${figure} ${queue[figure] ?? "none"}`)].join(", ");
  return row;
}

function queueHeadings() {
  const headings = FIGURES.map((figure) => element("span.figure", element(`span.key.${figure}`), figure));
  byId("queues").style.setProperty("--figures", FIGURES.length);
  return element("div.queue.headings", element("span"), element("span", isScaledByLevel ? "GPUs, scaled by level" : "GPUs"), ...headings);
}

const TONES = { error: "bad", warning: "waiting", info: "note" };

function findingRow({ severity, place, rule, message, fix }) {
  const heading = element("span.heading", element("code", place), element("span.quiet", rule), badge(TONES[severity], severity));
  return element("div.row.finding", heading, element("span", message), element("span", element("b", "Fix: "), fix));
}

const lists = {
  workloads: new List(byId("workloads"), workloads, { row: workloadRow, ifEmpty: "The input has no workloads." }),
  queues: new List(byId("queues"), queues, { row: queueRow, ifEmpty: "The input has no queues.", above: queueHeadings() }),
  findings: new List(byId("findings"), findings, { row: findingRow, ifEmpty: "The rules found nothing." }),
};
byId("findings").append(...page.notes.map((words) => element("p.quiet.note", words)));

function total(words, amount) {
  return element("div", element("dt", words), element("dd", number(amount)));
}

const withTone = (...tones) => workloads.filter(({ tone }) => tones.includes(tone)).length;
const withSeverity = (wanted) => findings.filter(({ severity }) => severity === wanted).length;

byId("totals").append(
  ...(nodes.length ? [total("GPUs", allGpus), total("Nodes", nodes.length)] : []),
  ...(page.is_dump
    ? [total("Idle GPUs", freeIn(nodes)), total("Running", withTone("good")), total("Waiting", workloads.filter((each) => each.waits).length)]
    : [total("Queues", queues.length), total("Can start", withTone("good")), total("Can never start", withTone("bad"))]),
  total("Errors", withSeverity("error")),
  total("Warnings", withSeverity("warning")),
);
