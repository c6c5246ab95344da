// Result JSON, turned into what is drawn: entities, marks on the text, and links between marks.

const COLOURS = 7;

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
  const entities = result.entities.map((item) => ({ ...item, mentions: item.mentions.map((id) => mentions[id]) }));
  for (const mark of mentions) mark.entity = entities[mark.item.entity];
  const segments = result.deixis.map((item) => markOf("segment", item));
  const links = [
    ...result.bridges.map((item) => ({ kind: "bridge", from: mentions[item.anaphor], to: mentions[item.antecedent] })),
    ...segments.map((segment) => ({ kind: "deixis", from: mentions[segment.item.anaphor], to: segment })),
    ...entities.flatMap((plural) => plural.parts.map((part) => splitLink(plural, entities[part]))),
  ];
  for (const link of links) {
    link.from.links.push(link);
    link.to.links.push(link);
  }
  for (const entity of entities) {
    entity.single = entity.mentions.length === 1 && !entity.speaker && !entity.mentions[0].links.length;
  }
  assignColours(mentions);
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

// A new chain takes the colour that has gone unseen for longest, so that neighbours differ.
// Entities that are mentioned once stay grey, unless they speak.
function assignColours(mentions) {
  const idle = new Set(Array(COLOURS).keys());
  for (const { entity } of mentions) {
    if (entity.mentions.length === 1 && !entity.speaker) continue;
    entity.colour ??= idle.values().next().value;
    idle.delete(entity.colour);
    idle.add(entity.colour);
  }
}

const colourClass = (entity) => `colour-${entity?.colour ?? "none"}`;
