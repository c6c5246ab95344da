// Result JSON, turned into what is drawn: entities, marks on the text, and links between marks.

const COLOURS = 7;
const NEIGHBOURS = 30; // mentions on each side: about a screenful

function modelOf(result) {
  const unit = utf16Offsets(result.text);
  const markOf = (kind, item) => ({
    kind,
    item,
    start: unit(item.start),
    end: unit(item.end),
    pieces: (item.spans ?? [[item.start, item.end]]).map((piece) => piece.map(unit)),
    links: [],
    nodes: [],
  });
  const mentions = result.mentions.map((item) => markOf("mention", item));
  const entities = result.entities.map((item) => ({
    ...item,
    mentions: item.mentions.map((id) => mentions[id]),
  }));
  for (const mark of mentions) mark.entity = entities[mark.item.entity];
  const segments = result.deixis.map((item) => markOf("segment", item));
  const linkOf = (kind, { anaphor }, to) => ({ kind, from: mentions[anaphor], to });
  const links = [
    ...result.bridges.map((item) => linkOf("bridge", item, mentions[item.antecedent])),
    ...segments.map((segment) => linkOf("deixis", segment.item, segment)),
    ...entities.flatMap((plural) => plural.parts.map((part) => splitLink(plural, entities[part]))),
  ];
  for (const link of links) {
    link.from.links.push(link);
    link.to.links.push(link);
  }
  for (const entity of entities) {
    entity.single = entity.mentions.length === 1 && !entity.speaker && !entity.mentions[0].links.length;
  }
  assignColours(entities, mentions);
  return {
    text: result.text,
    turns: result.turns.map((turn) => ({ ...turn, start: unit(turn.start) })),
    marks: [...segments, ...mentions, ...result.non_referring.map((item) => markOf("non-referring", item))],
    entities,
    links,
  };
}

// Results count code points, and JavaScript counts UTF-16 units.
function utf16Offsets(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const offsets = new Uint32Array(text.length + 1);
  let point = 0;
  for (const character of text) offsets[point + 1] = offsets[point++] + character.length;
  return (offset) => offsets[offset];
}

// From the first mention of a plural to the mention of its part that a reader saw last.
function splitLink(plural, part) {
  const from = plural.mentions[0];
  return { kind: "split", from, to: part.mentions.findLast((mark) => mark.start < from.start) ?? part.mentions[0] };
}

const longestFirst = (entities) => entities.toSorted((a, b) => b.mentions.length - a.mentions.length);

// The longest chains choose first, and each takes the colour that is rarest around its mentions.
// Entities that are mentioned once stay grey, unless they speak.
function assignColours(entities, mentions) {
  const uses = Array(COLOURS).fill(0);
  for (const entity of longestFirst(entities.filter((one) => one.mentions.length > 1 || one.speaker))) {
    const clashes = uses.map((number) => number / mentions.length / 1000); // only to break ties
    for (const { item } of entity.mentions) {
      for (let step = -NEIGHBOURS; step <= NEIGHBOURS; step++) {
        const colour = mentions[item.id + step]?.entity.colour;
        if (colour !== undefined) clashes[colour] += 1 / Math.abs(step);
      }
    }
    entity.colour = clashes.indexOf(Math.min(...clashes));
    uses[entity.colour]++;
  }
}

const colourClass = (entity) => `colour-${entity?.colour ?? "none"}`;
