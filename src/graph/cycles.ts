// Cycles in any directed graph. Nothing here recurses, since a chain of imports can be thousands long.
import { append } from '../model/collections.ts';

export type Successors<Node> = (node: Node) => Iterable<Node>;

/** The sets of two or more nodes that all reach one another, by Kosaraju's two passes. */
export function tanglesAmong<Node>(nodes: readonly Node[], successorsOf: Successors<Node>): Node[][] {
  const predecessors = new Map<Node, Node[]>();
  for (const node of nodes) for (const next of successorsOf(node)) append(predecessors, next, node);
  const placed = new Set<Node>();
  const tangles: Node[][] = [];
  for (const start of finishOrder(nodes, successorsOf).reverse()) {
    if (placed.has(start)) continue;
    const members = new Set([start]);
    for (const member of members) {
      placed.add(member);
      for (const previous of predecessors.get(member) ?? []) if (!placed.has(previous)) members.add(previous);
    }
    if (members.size > 1) tangles.push([...members]);
  }
  return tangles;
}

function finishOrder<Node>(nodes: readonly Node[], successorsOf: Successors<Node>): Node[] {
  const unvisited = new Set(nodes);
  const finished: Node[] = [];
  const enter = (node: Node): { node: Node; rest: Iterator<Node> } => {
    unvisited.delete(node);
    return { node, rest: successorsOf(node)[Symbol.iterator]() };
  };
  for (const root of unvisited) {
    const stack = [enter(root)];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.rest.next();
      if (next.done) {
        finished.push(top.node);
        stack.pop();
      } else if (unvisited.has(next.value)) stack.push(enter(next.value));
    }
  }
  return finished;
}

/** A shortest way from one node to another, both included. From a node to itself it is a cycle. Empty if there is none. */
export function shortestPath<Node>(from: Node, to: Node, successorsOf: Successors<Node>): Node[] {
  const cameFrom = new Map<Node, Node | undefined>([[from, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const next of successorsOf(node)) {
      if (next === to) {
        const path = [to];
        for (let step: Node | undefined = node; step !== undefined; step = cameFrom.get(step)) path.push(step);
        return path.reverse();
      }
      if (!cameFrom.has(next)) cameFrom.set(next, node);
    }
  }
  return [];
}
