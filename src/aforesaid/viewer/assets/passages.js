// Cutting the text into passages: turns or paragraphs, and parts of those that are very long.

const PASSAGE_LENGTH = 3000;

// Each passage has `start`, `end`, its `turn` if it opens one, and the `pieces` of marks that lie in it.
function passagesOf({ text, turns, marks }) {
  const openings = turns.length
    ? turns.map((turn, index) => ({ turn, start: index ? turn.start : 0 }))
    : paragraphStarts(text).map((start) => ({ start }));
  const passages = openings.flatMap(({ turn, start }, index) => {
    const end = start + text.slice(start, openings[index + 1]?.start).trimEnd().length;
    return cut(text, start, end).map((part, number) => ({ ...part, turn: number ? null : turn, pieces: [] }));
  });
  for (const mark of marks) {
    for (const [start, end] of mark.pieces) place(passages, mark, start, end);
  }
  return passages;
}

function paragraphStarts(text) {
  const breaks = text.matchAll(/\n[ \t\r]*\n(?:[ \t\r]*\n)*/g);
  return [0, ...Array.from(breaks, (found) => found.index + found[0].length)];
}

// At a line end if there is one, else after a sentence or a word.
function cut(text, start, end) {
  const parts = [];
  while (end - start > PASSAGE_LENGTH) {
    const half = start + PASSAGE_LENGTH / 2;
    const stretch = text.slice(half, start + PASSAGE_LENGTH);
    const gap = ["\n", ". ", " "].find((candidate) => stretch.includes(candidate));
    let next = half + (gap ? stretch.lastIndexOf(gap) + gap.length : stretch.length);
    if (text.codePointAt(next - 1) > 0xffff) next += 1;
    parts.push({ start, end: next });
    start = next;
  }
  return [...parts, { start, end }];
}

function place(passages, mark, start, end) {
  let index = 0;
  for (let high = passages.length; high - index > 1; ) {
    const middle = (index + high) >> 1;
    if (passages[middle].start <= start) index = middle;
    else high = middle;
  }
  for (; index < passages.length && passages[index].start < end; index++) {
    const passage = passages[index];
    const piece = { mark, start: Math.max(start, passage.start), end: Math.min(end, passage.end) };
    if (piece.start >= piece.end) continue;
    passage.pieces.push(piece);
    mark.passage ??= passage;
  }
}
