// What is shown, and lit on the floor, for the item that is chosen.

const LINKS_AT_FIRST = 12;

function links(title, items, wordsFor = (item) => item.name) {
  if (!items.length) return null;
  const chips = element("p.chips", element("b", title));
  const add = (start, end) => {
    const shown = items.slice(start, end).map((item) => link("a.chip", item, item.queue?.paint && swatch(item.queue), wordsFor(item)));
    const more = button(`${number(items.length - end)} more`, () => {
      more.remove();
      add(end, end * 5).focus();
    });
    chips.append(...shown, end < items.length ? more : "");
    return shown[0];
  };
  add(0, LINKS_AT_FIRST);
  return chips;
}

const sentence = (words) => element("p", words);
const withGpus = ({ id, gpus }) => `${id} (${counted(gpus, "GPU")})`;
const nodesAllowed = (allowed, verb = "may use") =>
  allowed && `${verb} ${allowed.size === nodes.length ? "every node" : `${number(allowed.size)} of ${counted(nodes.length, "node")}`}`;

const describe = {
  workload(workload) {
    const { kind, namespace, queue, holders, waits } = workload;
    const allowed = allowedNodes(workload);
    const isHopeless = workload.tone === "bad"; // its pods may fit one by one, but it may not run anywhere
    return {
      about: [kind, `namespace ${namespace}`, nodesAllowed(allowed, isHopeless ? "a single pod fits on" : "may use")],
      badge: badge(workload.tone, workload.state),
      body: [
        ...workload.reasons.map(sentence),
        workload.fix && element("p.fix", element("b", "Fix: "), workload.fix),
        links("In its way", holders, withGpus),
        links("Runs on", workload.nodes),
        links("Queue", queue?.line ?? []),
      ],
      lights: { allowed, isHopeless, marked: waits ? holders : [workload], words: waits ? "in its way" : "runs here" },
    };
  },

  queue(queue) {
    const allowed = allowedNodes(queue);
    return {
      about: ["Queue", nodesAllowed(allowed)],
      body: [
        ...queue.reasons.map(sentence),
        links("Part of", queue.line.slice(0, -1)),
        links("Child queues", queue.children),
        links("Waiting", queue.workloads.filter((each) => each.waits)),
        links(page.is_dump ? "Running" : "Workloads", queue.workloads.filter((each) => !each.waits)),
      ],
      lights: { allowed, marked: queue.workloads, words: "runs here" },
    };
  },

  node(node) {
    const gpus = new Map(node.held.map((each) => [each.workload, each.gpus]));
    return {
      about: ["Node", page.is_dump ? freeOn(node) : counted(node.gpus, "GPU"), node.closed],
      body: [
        links("Held by", [...gpus.keys()], (workload) => withGpus({ id: workload.id, gpus: gpus.get(workload) })),
        links("In", domains.filter((domain) => domain.nodes.includes(node))),
      ],
      outlined: node.bar,
    };
  },

  domain(domain) {
    const holders = new Set(domain.nodes.flatMap((node) => node.held.map((each) => each.workload)));
    const gpus = counted(sum(domain.nodes, (node) => node.gpus), "GPU");
    return {
      about: [domain.level, counted(domain.nodes.length, "node"), page.is_dump ? `${number(freeIn(domain.nodes))} of ${gpus} free` : gpus],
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
  byId("details").scrollIntoView({ block: "nearest" }); // in a narrow window it is below the lists
  light(lights);
  outlined?.classList.add("chosen");
  if (outlined) scrollInside(floor, outlined.closest(".stack") ?? outlined);
}
