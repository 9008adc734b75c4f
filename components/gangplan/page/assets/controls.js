// The address says what is chosen, so every choice can be linked to, and the browser's Back undoes it.

function choose() {
  const [sort, id] = (location.hash ? [...new URLSearchParams(location.hash.slice(1))][0] : page.opens_at) ?? [];
  const item = itemAt(sort, id);
  if (item?.sort === "queue") fold(item.line, true);
  showDetails(item);
  lists.workloads.choose(item);
  lists.queues.choose(item);
}

const searchedText = {
  workloads: ({ id, kind, state, queue }) => [id, kind, state, queue?.name],
  queues: ({ line }) => line.map((queue) => queue.name),
  findings: ({ severity, rule, place, message }) => [severity, rule, place, message],
};

function search() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const among = (items, textsOf) =>
    items.filter((item) => {
      item.searched ??= textsOf(item).join(" ").toLowerCase();
      return words.every((word) => item.searched.includes(word));
    });
  for (const [name, list] of Object.entries(lists)) {
    list.show(words.length ? among(list.items, searchedText[name]) : null);
  }
  const places = words.length ? among([...domains, ...nodes], ({ name }) => [name]) : [];
  foundOnFloor.replaceChildren(links("Found", places) ?? "");
}

const foundOnFloor = element("div");
byId("floor-title").after(foundOnFloor);

byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", ({ key }) => {
  if (key === "ArrowDown") document.querySelector("#workloads a, #queues a, #floor a.chip")?.focus();
});

byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

addEventListener("keydown", (event) => {
  if (event.target === byId("search")) return;
  if (event.key === "Escape") location.hash = "#/";
  if (event.key === "/") {
    byId("search").focus();
    event.preventDefault();
  }
});

addEventListener("hashchange", choose);
choose();
