// Where a diagram's boxes and arrows go.
import { Graph, layout, type Point } from '@dagrejs/dagre';
import { at } from '../../../../model/collections.ts';

export interface Box {
  id: string;
  label: string;
  detail: string;
  /** The whole name, where the label may be cut. */
  title: string;
  href: string;
  /** A class that colours it. */
  tone?: string;
}

export interface Arrow {
  from: string;
  to: string;
  /** From 0 to 1. */
  weight?: number;
}

/** The way that the arrows point: top to bottom, or right to left. */
export type Direction = 'TB' | 'RL';

export const HEIGHT = 44;
export const PADDING = 12;
export const HEAD = 9;
export const LABEL = { most: 31, characterWidth: 7.9 };
export const DETAIL = { most: 34, characterWidth: 6.3 };

interface Drawing {
  width: number;
  height: number;
  boxes: (Box & { left: number; top: number; width: number })[];
  arrows: (Arrow & { path: string })[];
}

export function arrange(boxes: Box[], arrows: Arrow[], rankdir: Direction): Drawing {
  const isAcross = rankdir === 'RL';
  const graph = new Graph();
  graph.setGraph({
    rankdir,
    nodesep: isAcross ? 10 : 22,
    ranksep: isAcross ? 64 : 56,
    edgesep: 8,
    marginx: 6,
    marginy: 6,
    acyclicer: 'greedy',
  });
  // The layout keeps nodes in plain objects, where a name such as `constructor` is already taken.
  const keys = new Map(boxes.map(({ id }, position) => [id, `n${position}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const widthOf = (text: string, { most, characterWidth }: typeof LABEL): number =>
    Math.min(text.length, most) * characterWidth + 2 * PADDING;
  const widths = boxes.map(({ label, detail }) => Math.max(widthOf(label, LABEL), widthOf(detail, DETAIL)));
  // Columns read better with straight edges.
  for (const [position, { id }] of boxes.entries())
    graph.setNode(keyOf(id), { width: isAcross ? Math.max(...widths) : widths[position], height: HEIGHT });
  const joined = arrows.filter(({ from, to }) => from !== to && keys.has(from) && keys.has(to));
  for (const { from, to, weight = 0 } of joined)
    graph.setEdge(keyOf(from), keyOf(to), { weight: Math.ceil(1 + 9 * weight) });
  layout(graph);
  const place = (id: string): { left: number; top: number; width: number } => {
    const { x, y, width } = graph.node(keyOf(id));
    return { left: x - width / 2, top: y - HEIGHT / 2, width };
  };
  const pathOf = ({ from, to }: Arrow): string => {
    const [start, end] = [graph.node(keyOf(from)), graph.node(keyOf(to))];
    if (isAcross)
      return curveThrough(
        [
          { x: start.x - start.width / 2, y: start.y },
          { x: end.x + end.width / 2, y: end.y },
        ],
        'x',
      );
    // An arrow that closes a cycle points upwards, and keeps to one side of those that point down.
    const [half, side] = end.y > start.y ? [HEIGHT / 2, 0] : [-HEIGHT / 2, 18];
    // The layout's points alternate between the gaps and the rows that the arrow must pass straight through.
    const rows: Point[] = graph
      .edge(keyOf(from), keyOf(to))
      .points.slice(1, -1)
      .filter((_: Point, n: number) => n % 2 === 1);
    const passes = rows.flatMap(({ x, y }) => [
      { x, y: y - half },
      { x, y: y + half },
    ]);
    return curveThrough(
      [{ x: start.x + side, y: start.y + half }, ...passes, { x: end.x + side, y: end.y - half }],
      'y',
    );
  };
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    boxes: boxes.map((box) => ({ ...box, ...place(box.id) })),
    arrows: joined.map((arrow) => ({ ...arrow, path: pathOf(arrow) })),
  };
}

/** It meets each point along the axis, and ends with a straight stretch for the arrow's head. */
function curveThrough(points: Point[], axis: 'x' | 'y'): string {
  const [first, last] = [at(points, 0), at(points, points.length - 1)];
  const neck = { ...last, [axis]: last[axis] - Math.sign(last[axis] - first[axis]) * HEAD };
  const stops = [...points.slice(0, -1), neck];
  const curves = stops.slice(1).map((end, position) => {
    const start = at(stops, position);
    const middle = { [axis]: (start[axis] + end[axis]) / 2 };
    return `C${[{ ...start, ...middle }, { ...end, ...middle }, end].map(({ x, y }) => `${x} ${y}`).join(' ')}`;
  });
  return `M${first.x} ${first.y}${curves.join('')}L${last.x} ${last.y}`;
}
