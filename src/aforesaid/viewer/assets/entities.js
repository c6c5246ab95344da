// The list of entities, longest chain first, and what a tooltip says about a mark.

const PAGE = 100;

class EntityList {
  entities = new WeakMap(); // of each button
  buttons = new Map(); // of each entity that is listed
  limit = PAGE;

  constructor(model) {
    this.all = longestFirst(model.entities);
  }

  draw({ query, singletons, chosen }) {
    const matches = (entity) =>
      [entity.name, entity.type ?? "", ...entity.mentions.map((mark) => mark.item.text)].some((text) =>
        text.toLowerCase().includes(query),
      );
    const found = this.all.filter((entity) => (singletons || !entity.single) && (!query || matches(entity)));
    this.buttons = new Map(found.slice(0, this.limit).map((entity) => [entity, this.button(entity, chosen)]));
    setChildren($("entities"), [...this.buttons.values()].map((button) => element("li", "", button)));
    $("more").hidden = found.length <= this.limit;
    $("more").textContent = `Show more (${(found.length - this.limit).toLocaleString("en")} left)`;
  }

  button(entity, chosen) {
    const button = element(
      "button",
      `entity ${colourClass(entity)}`,
      element("b", "", entity.id),
      element("bdi", "", brief(entity.name)),
      element("small", "", entity.speaker ? "speaker" : (entity.type ?? "")),
      element("span", "", entity.mentions.length),
    );
    button.ariaPressed = chosen.has(entity);
    this.entities.set(button, entity);
    return button;
  }
}

function describe(mark, model) {
  const { entity, item } = mark;
  const percent = (score, what) => (score === null || score === undefined ? "" : `${what} ${Math.round(100 * score)}%`);
  const facts = entity
    ? [entity.type, count(entity.mentions.length, "mention"), percent(item.link_score, "link")]
    : [item.kind, percent(item.score, "score")];
  const quote = ({ start, end }) => `“${brief(model.text.slice(start, end))}”`;
  const relations = mark.links
    .filter((link) => link.from === mark && link.kind !== "split")
    .map((link) => `${link.kind === "bridge" ? "Bridges to" : "Points to"} ${quote(link.to)}`);
  if (entity?.parts.length) {
    relations.push(`Stands for ${entity.parts.map((id) => brief(model.entities[id].name)).join(" + ")}`);
  }
  return [
    element("strong", "", entity ? brief(entity.name) : "Refers to nothing"),
    ...[facts.filter(Boolean).join(" · "), ...relations].map((line) => element("div", "", line)),
  ];
}
