// One document on show, and what the reader does with it.

class View {
  chosen = new Set(); // the entities that the text is filtered by
  pointed = null; // the entity under the pointer or the focus
  litNodes = [];

  constructor(result) {
    this.model = modelOf(result);
    this.text = new TextView(this.model, () => this.light());
    this.list = new EntityList(this.model);
    const chains = this.model.entities.filter((entity) => entity.mentions.length > 1).length;
    $("counts").textContent = `${count(result.mentions.length, "mention")} · ${count(chains, "chain")}`;
    $("title").textContent = document.title = result.id ?? "aforesaid";
    $("search").value = "";
    for (const kind of Object.keys(LANES)) {
      switchOf(kind).parentNode.hidden = !this.model.links.some((link) => link.kind === kind);
    }
    this.point(document.body);
    this.choose(null);
    this.refresh();
  }

  refresh() {
    for (const { name, checked } of $("switches").querySelectorAll("input")) {
      $("viewer").classList.toggle(`with-${name}`, checked);
    }
    const query = $("search").value.trim().toLowerCase();
    this.list.draw({ query, singletons: switchOf("singletons").checked, chosen: this.chosen });
    this.light();
  }

  // The innermost mark or entity button that the reader can see at an element.
  targetAt(target) {
    const marks = switchOf("singletons").checked ? ".mention" : ".mention:not(.single)";
    const node = target.closest(`${marks}, .non-referring, .entity`);
    const mark = this.text.marks.get(node);
    return { node, mark, entity: mark?.entity ?? this.list.entities.get(node) ?? null };
  }

  point(target) {
    const { node, mark, entity } = this.targetAt(target);
    $("tip").hidden = !mark;
    if (mark) showTip(node, describe(mark, this.model));
    if (entity === this.pointed) return;
    this.pointed = entity;
    this.light();
  }

  // Adds an entity to the filter or takes it out. Null clears the filter.
  choose(entity) {
    if (!entity) this.chosen.clear();
    else if (!this.chosen.delete(entity)) this.chosen.add(entity);
    for (const [listed, button] of this.list.buttons) button.ariaPressed = this.chosen.has(listed);
    $("everything").hidden = !this.chosen.size;
    this.text.filter(this.chosen);
    this.light();
  }

  // From a mention to the next or the previous one of its chain.
  step(mark, direction) {
    const chain = mark.entity.mentions.filter((one) => one.passage);
    const next = chain[chain.indexOf(mark) + direction];
    if (!next) return;
    this.text.mark(next.passage);
    next.nodes[0].focus();
  }

  light() {
    const entities = new Set(this.pointed ? [this.pointed, ...this.chosen] : this.chosen);
    const marks = [...new Set(this.text.marksNearScreen())];
    const links = new Set(marks.flatMap((mark) => mark.links).filter((link) => switchOf(link.kind).checked));
    const lit = new Set([...links].filter((link) => entities.has(link.from.entity) || entities.has(link.to.entity)));
    for (const link of lit) for (const { passage } of [link.from, link.to]) if (passage) this.text.mark(passage);

    for (const node of this.litNodes) node.classList.remove("lit", "related");
    const own = marks.filter((mark) => entities.has(mark.entity)).flatMap((mark) => mark.nodes);
    const related = [...lit].flatMap((link) => [...link.from.nodes, ...link.to.nodes]);
    if (this.list.buttons.has(this.pointed)) own.push(this.list.buttons.get(this.pointed));
    for (const node of own) node.classList.add("lit");
    for (const node of related) node.classList.add("related");
    this.litNodes = [...own, ...related];
    $("sheet").classList.toggle("dimmed", entities.size > 0);
    drawArrows(links, lit);
  }
}

const switchOf = (name) => $("switches").querySelector(`[name=${name}]`);

function showTip(node, lines) {
  const tip = $("tip");
  tip.replaceChildren(...lines);
  const box = node.getBoundingClientRect();
  const below = box.bottom + 10;
  const top = below + tip.offsetHeight < innerHeight ? below : box.top - 10 - tip.offsetHeight;
  tip.style.left = `${scrollX + Math.max(8, Math.min(box.left, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${scrollY + top}px`;
}

let view = null;

// Shows the first of the results, with a menu for the others.
function show(results) {
  const open = () => {
    view?.text.observer.disconnect();
    view = new View(results[$("documents").selectedIndex]);
  };
  setChildren($("documents"), results.map((result, index) => new Option(result.id ?? `Document ${index + 1}`)));
  $("documents").onchange = open;
  $("documents").hidden = results.length < 2;
  $("title").hidden = results.length > 1;
  $("viewer").hidden = !results.length;
  if (results.length) open();
}

function activate(target) {
  const { node, mark, entity } = view.targetAt(target);
  if (!entity) return;
  const before = node.getBoundingClientRect().top;
  view.choose(entity);
  // Passages have come or gone, and what was clicked should stay where it is.
  if (mark) scrollBy(0, node.getBoundingClientRect().top - before);
  view.point(target);
}

$("viewer").addEventListener("pointerover", (event) => view.point(event.target));
$("viewer").addEventListener("focusin", (event) => view.point(event.target));
$("viewer").addEventListener("pointerleave", () => view.point(document.body));
$("viewer").addEventListener("focusout", () => view.point(document.body));
$("viewer").addEventListener("click", (event) => {
  const selecting = $("text").contains(event.target) && !getSelection().isCollapsed;
  if (!selecting) activate(event.target);
});
$("text").addEventListener("keydown", (event) => {
  const mark = view.text.marks.get(event.target);
  const direction = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (mark && direction) view.step(mark, direction);
  if (event.key === "Enter") activate(event.target);
});
addEventListener("keydown", (event) => event.key === "Escape" && view?.choose(null));
$("everything").addEventListener("click", () => view.choose(null));
$("switches").addEventListener("change", () => view.refresh());
$("search").addEventListener("input", () => view.refresh());
$("more").addEventListener("click", () => {
  view.list.limit += 5 * PAGE;
  view.refresh();
});
$("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
new ResizeObserver(() => view?.light()).observe($("text"));
