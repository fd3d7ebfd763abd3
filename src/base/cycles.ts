export interface Cycle<Node> {
  members: Set<Node>;
  /** A shortest cycle through the first member: it starts and ends there. */
  path: Node[];
}

type Edges<Node> = (node: Node) => readonly Node[];

interface Visit<Node> {
  node: Node;
  edges: readonly Node[];
  next: number;
  order: number;
  low: number;
}

const FINISHED = Number.POSITIVE_INFINITY;

/** Every group of nodes that reach each other. Tarjan's algorithm, with its own stack so that no chain is too long. */
export function findCycles<Node>(
  nodes: Iterable<Node>,
  edgesOf: Edges<Node>,
  compare: (a: Node, b: Node) => number,
): Cycle<Node>[] {
  const cycles: Cycle<Node>[] = [];
  const orders = new Map<Node, number>();
  const unplaced: Node[] = [];
  const visits: Visit<Node>[] = [];
  const enter = (node: Node) => {
    const edges = edgesOf(node);
    if (edges.length === 0) return;
    visits.push({ node, edges, next: 0, order: orders.size, low: orders.size });
    orders.set(node, orders.size);
    unplaced.push(node);
  };

  for (const root of nodes) {
    if (!orders.has(root)) enter(root);
    for (let visit = visits.at(-1); visit; visit = visits.at(-1)) {
      if (visit.next < visit.edges.length) {
        const target = visit.edges[visit.next++] as Node;
        const order = orders.get(target);
        if (order === undefined) enter(target);
        else visit.low = Math.min(visit.low, order);
        continue;
      }
      visits.pop();
      const caller = visits.at(-1);
      if (caller) caller.low = Math.min(caller.low, visit.low);
      if (visit.low < visit.order) continue;
      const group = unplaced.splice(unplaced.lastIndexOf(visit.node));
      for (const node of group) orders.set(node, FINISHED);
      if (group.length === 1 && !visit.edges.includes(visit.node)) continue;
      const members = new Set(group);
      const first = group.reduce((a, b) => (compare(a, b) <= 0 ? a : b));
      cycles.push({ members, path: shortestCycle(first, members, edgesOf) });
    }
  }
  return cycles.sort((a, b) => compare(a.path[0] as Node, b.path[0] as Node));
}

function shortestCycle<Node>(start: Node, members: Set<Node>, edgesOf: Edges<Node>): Node[] {
  const cameFrom = new Map<Node, Node>();
  const queue = [start];
  for (const node of queue) {
    for (const target of edgesOf(node)) {
      if (!members.has(target) || cameFrom.has(target)) continue;
      cameFrom.set(target, node);
      queue.push(target);
    }
    if (cameFrom.has(start)) break;
  }
  const path = [start];
  do path.push(cameFrom.get(path.at(-1) as Node) as Node);
  while (path.at(-1) !== start);
  return path.reverse();
}

const SHOWN_STEPS = 12;

export function showCycle(path: readonly (string | number)[]): string {
  if (path.length <= SHOWN_STEPS) return path.join(" → ");
  return [...path.slice(0, SHOWN_STEPS - 3), `… ${path.length - SHOWN_STEPS + 1} more`, ...path.slice(-2)].join(" → ");
}
