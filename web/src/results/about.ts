// The words around each table. Every number comes from `results/`.

import { EXPLAINED, grouped } from "../parts/words";
import type { TableName, Term } from "../tables";

interface About {
  name: string;
  about: string;
  /** What n and k are, where they are not just a board's side. */
  n?: string;
  k?: string;
  statement?: (n: number, term: Term) => string;
}

export const isOpen = ({ value, upper = value }: Term) => upper > value;

export const ABOUT: Record<TableName, About> = {
  A250000: EXPLAINED.peaceable,
  A308632: EXPLAINED.aggressor,
  A274947: {
    ...EXPLAINED.attacked,
    k: "Queens, k",
    statement: (n, { k = 0, value }) => `A274947 T(${n}, ${k}) = ${value}`,
  },
  A001366: {
    name: "Most squares left free",
    about:
      "Put n queens on a board with n rows and n columns. How many squares can be left that none of them attacks?",
  },
  A279405: {
    name: "On a torus",
    about:
      "On a torus, a line that leaves the board at one edge comes back at the opposite one. How large can two equal armies be there, if no queen attacks the other colour?",
  },
  rectangles: {
    name: "On rectangles",
    about:
      "The board need not be square. How large can two equal armies be on a rectangle, if no queen attacks the other colour?",
    n: "Columns",
    k: "Rows",
    statement: (n, { k = 0, value }) => `${value} a side on ${k} × ${n}`,
  },
  A260680: {
    name: "How many best boards",
    about:
      "The largest equal armies can often stand in more than one way. How many ways are there, if turning the board, mirroring it or swapping the colours makes no new one?",
  },
  bounds: {
    name: "Bounds beyond",
    about:
      "On large boards nobody knows the largest equal armies. A board shows how many queens do fit, and a proof shows how many cannot, there and on every smaller board.",
    statement: (n, term) =>
      isOpen(term)
        ? `${grouped(term.value)} ≤ A250000(${n}) ≤ ${grouped(term.upper ?? 0)}`
        : `A250000(${n}) = ${term.value}`,
  },
  band: {
    name: "A large board's band",
    about:
      "On a large board nobody knows the fewest squares that k queens can attack. It lies in a band, from a proved limit up to the best board, which is shown here at even steps of k.",
    k: "Queens, k",
    statement: (n, term) =>
      isOpen(term)
        ? `${grouped(term.value)} ≤ T(${n}, ${term.k ?? 0}) ≤ ${grouped(term.upper ?? 0)}`
        : `T(${n}, ${term.k ?? 0}) = ${term.value}`,
  },
  density: {
    name: "Every size at once",
    about:
      "A proof about one small tile limits the share of any huge board that each of two equal armies can hold. Larger tiles tend to give lower limits, and take far longer.",
    n: "Side of the tile",
    statement: (_, { value }) => `limsup A250000(n) / n² ≤ ${value}`,
  },
};
