// What is shown, and lit on the floor, for the item that is chosen.

const MOST_LINKS = 24;

function links(title, items, wordsFor = (item) => item.name) {
  if (!items.length) return null;
  const shown = items.slice(0, MOST_LINKS).map((item) => link("a.chip", item, item.queue?.paint && swatch(item.queue), wordsFor(item)));
  const more = items.length > MOST_LINKS && element("span.quiet", `and ${number(items.length - MOST_LINKS)} more`);
  return element("p.chips", element("b", title), ...shown, more);
}

const sentence = (words) => element("p", words);
const withGpus = ({ id, gpus }) => `${id} (${counted(gpus, "GPU")})`;
const nodesAllowed = (allowed) => allowed && `may use ${number(allowed.size)} of ${counted(nodes.length, "node")}`;

const describe = {
  workload(workload) {
    const { kind, namespace, queue, holders, waits } = workload;
    const allowed = allowedNodes(workload);
    return {
      about: [kind, `namespace ${namespace}`, nodesAllowed(allowed)],
      badge: badge(workload.tone, workload.state),
      body: [
        ...workload.reasons.map(sentence),
        workload.fix && element("p.fix", element("b", "Fix: "), workload.fix),
        links("In its way", holders, withGpus),
        links("Runs on", workload.nodes),
        links("Queue", queue?.line ?? []),
      ],
      lights: { allowed, marked: new Set(waits ? holders : [workload]), words: waits ? "in its way" : "runs here" },
    };
  },

  queue(queue) {
    const allowed = allowedNodes(queue);
    return {
      about: ["Queue", nodesAllowed(allowed)],
      body: [
        ...queue.reasons.map(sentence),
        links("Under", queue.line.slice(0, -1)),
        links("Above", queues.filter(({ parent }) => parent === queue)),
        links("Waiting", queue.workloads.filter((each) => each.waits)),
        links(page.is_dump ? "Running" : "Workloads", queue.workloads.filter((each) => !each.waits)),
      ],
      lights: { allowed, marked: new Set(queue.workloads), words: "runs here" },
    };
  },

  node(node) {
    const gpus = new Map(node.held.map((each) => [each.workload, each.gpus]));
    return {
      about: ["Node", `${number(node.free)} of ${counted(node.gpus, "GPU")} free`, node.closed],
      body: [
        links("Held by", [...gpus.keys()], (workload) => withGpus({ id: workload.id, gpus: gpus.get(workload) })),
        links("In", domains.filter((domain) => domain.nodes.includes(node))),
      ],
      outlined: node.bar,
    };
  },

  domain(domain) {
    const holders = new Set(domain.nodes.flatMap((node) => node.held.map((each) => each.workload)));
    const size = `${number(freeIn(domain.nodes))} of ${counted(sum(domain.nodes, (node) => node.gpus), "GPU")} free`;
    return {
      about: [domain.level, counted(domain.nodes.length, "node"), size],
      body: [links("Held by", [...holders], (workload) => workload.id), links("Nodes", domain.nodes)],
      outlined: domain.box,
    };
  },
};

function showDetails(item) {
  floor.querySelector(".chosen")?.classList.remove("chosen");
  if (!item) {
    const hint = location.hash.includes("=") ? "This page has nothing at that link." : "Choose a workload, a queue or a rack to see it on the floor.";
    byId("details").replaceChildren(...page.summary.map(sentence), element("p.quiet", hint));
    return light({});
  }
  const { about, badge, body, lights = {}, outlined } = describe[item.sort](item);
  const close = Object.assign(element("a.close", "Clear (Esc)"), { href: "#/" });
  const heading = element("div.heading", element("h2", item.name), badge, close);
  byId("details").replaceChildren(heading, element("p.quiet", about.filter(Boolean).join(" · ")), ...body.filter(Boolean));
  light(lights);
  outlined?.classList.add("chosen");
  if (outlined) scrollInside(floor, outlined);
}
