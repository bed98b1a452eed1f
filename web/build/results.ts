// Turns `results/` into the page's tables. The library reads every board, and must find its term on it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import * as engine from "../generated/engine.js";
import type { Survey, Verdict } from "../src/library";
import { packed, trimmed } from "../src/position";
import { survey } from "../src/rules";
import {
  boardOf,
  type Data,
  type Evidence,
  type Row,
  type TableName,
  type Term,
} from "../src/tables";

const FOLDER = new URL("../../results/", import.meta.url);
const unread = new Set(readdirSync(FOLDER).filter((name) => /\.(txt|csv)$/.test(name)));

function bytes(name: string) {
  unread.delete(name);
  return readFileSync(new URL(name, FOLDER));
}

const text = (name: string) => bytes(name).toString();

type Cells = Partial<Record<string, string>>;
const csv = (name: string) => parse<Cells>(text(name), { columns: true });

/** The numbers of each line, of which the first is its index. */
function lines(name: string) {
  const numbers = parse(text(name), { delimiter: " ", comment: "#", relaxColumnCount: true });
  return numbers.map(([index, ...terms]) => ({ n: Number(index), values: terms.map(Number) }));
}

function boards(name: string, shape: { columns?: number; torus?: boolean } = {}) {
  let rest = bytes(name);
  const read = (buffer: Uint8Array) => {
    const length = rest.copy(buffer);
    rest = rest.subarray(length);
    return length;
  };
  const verdicts = engine.check({ read }, shape.columns, shape.torus ?? false);
  return (JSON.parse(verdicts) as Verdict[]).map(({ finding, text, position }) => {
    assert(finding === "valid" && position, `${name}: ${text}`);
    return position;
  });
}

const DETAILS = {
  total: "Boards, with their symmetric images",
  nodes: "Nodes of the search",
  cpu_seconds: "CPU seconds",
  solve_cpu_seconds: "CPU seconds to prove",
  check_cpu_seconds: "CPU seconds to check",
  bytes: "Bytes of the file that Lean read",
  sha256: "Its SHA-256",
  kernel: "Kernel",
  commit: "Commit",
};

function evidence(checker: Evidence["checker"], record: Cells | undefined): Evidence {
  assert(record?.command, "a term has no evidence");
  const details = Object.entries(DETAILS).flatMap(([key, name]): Evidence["details"] =>
    record[key] ? [[name, record[key]]] : [],
  );
  return { claim: record.claim, checker, command: record.command, details };
}

export function resultTables(): Data["tables"] {
  const [verified, claims] = [csv("verified.csv"), csv("upper-bounds.csv")];
  function byLean(table: TableName, n: number) {
    const record = verified.find((it) => it.sequence === table && Number(it.n) === n);
    return evidence(record?.command?.includes("--replay") ? "receipts" : "Lean", record);
  }

  /** Gives each term the first board on which the library finds what the term says. */
  function row(
    table: TableName,
    { n, terms, evidence }: Omit<Row, "boards" | "evidence"> & { evidence?: Evidence[] },
    positions: { rows: string[] }[],
    shows: (board: Survey, term: Term) => boolean,
  ): Row {
    const boards = positions.map(({ rows }) => packed(rows));
    const made = { n, terms, boards, evidence: evidence ?? [byLean(table, n)] };
    let board = 0;
    // The board with no squares cannot be drawn.
    for (const term of n > 0 ? terms : []) {
      for (; ; board++) {
        const position = boardOf(table, made, { ...term, board });
        assert(position, `${table} has no board for ${JSON.stringify({ n, ...term })}`);
        if (shows(survey(position), term)) break;
      }
      term.board = board;
    }
    return made;
  }

  const sequence = (table: TableName, kind: string, shows: Parameters<typeof row>[3]) =>
    lines(`b${table.slice(1)}.txt`).map(({ n, values }) => {
      const positions = boards(`boards/${kind}-${n}.txt`, { torus: kind === "torus" });
      return row(table, { n, terms: values.map((value) => ({ value })) }, positions, shows);
    });
  const areEqual = ({ white, black }: Survey, { value }: Term) =>
    white.queens === value && black.queens === value;

  const A250000 = sequence("A250000", "peaceable", areEqual);
  const A279405 = sequence("A279405", "torus", areEqual);
  const A308632 = sequence("A308632", "aggressor", (it, { value }) => it.black.queens === value);

  const attacked = lines("b274947.txt").flatMap(({ values }) => values);
  const A274947: Row[] = [];
  for (let n = 0; attacked.length > 0; n++) {
    const terms = attacked.splice(0, n * n + 1).map((value, k) => ({ k, value }));
    const positions = n > 0 ? boards(`boards/attacked-${n}.txt`) : [];
    const shows = ({ white }: Survey, { k, value }: Term) =>
      white.queens === k && white.attacked === value;
    A274947.push(row("A274947", { n, terms }, positions, shows));
  }

  const A001366 = lines("b001366.txt").map(({ n, values }) => {
    const enough = boards(`boards/attacked-${n}.txt`).find((it) => survey(it).white.queens >= n);
    const shows = ({ white, area }: Survey, { value }: Term) => area - white.attacked === value;
    const terms = values.map((value) => ({ value }));
    return row("A001366", { n, terms }, enough ? [trimmed(enough, n)] : [], shows);
  });

  const rectangles = lines("rectangles.txt").map(({ n, values }) => {
    const terms = values.map((value, index) => ({ k: index + 1, value }));
    const shows = (it: Survey, term: Term) => areEqual(it, term) && it.area === n * (term.k ?? 0);
    return row(
      "rectangles",
      { n, terms },
      boards(`boards/rectangle-${n}.txt`, { columns: n }),
      shows,
    );
  });

  const counts = csv("counts.csv");
  const A260680 = lines("b260680.txt").map(({ n, values }) => ({
    n,
    terms: values.map((value) => ({ value, board: 0 })),
    boards: A250000.find((row) => row.n === n)?.boards ?? [],
    evidence: [
      evidence(
        "Rust",
        counts.find((it) => Number(it.n) === n),
      ),
    ],
  }));

  const lowerBounds = boards("lower-bounds.txt");
  const bounds = csv("bounds.csv").map(({ claim, ...numbers }) => {
    const [n, value, upper] = [Number(numbers.n), Number(numbers.lower), Number(numbers.upper)];
    const settled = A250000.find((row) => row.n === n);
    if (settled) return settled;
    const command = "scripts/verify results/lower-bounds.txt";
    const both = [
      evidence("Lean", { claim: `armies ${n} ${value} ${value} fit`, command }),
      evidence(
        "Lean",
        claims.find((it) => it.claim === claim),
      ),
    ];
    const positions = lowerBounds.filter(({ rows }) => rows.length === n);
    return row("bounds", { n, terms: [{ value, upper }], evidence: both }, positions, areEqual);
  });

  const band = [bandRow()];
  /** It has every n-th term, each with an army of the board that leaves the most squares free. */
  function bandRow() {
    const entries = csv("band.csv");
    const n = Math.sqrt(entries.length - 1);
    const terms = entries
      .map(({ k, lower, upper }) => ({ k: Number(k), value: Number(lower), upper: Number(upper) }))
      .filter(({ k }) => k % n === 0);
    const certificate = gunzipSync(bytes("band-boards.gz")).toString();
    const full = Array<string>(n).fill("W".repeat(n)).join(" ");
    const armies = [full, ...(certificate.match(/(?<=^board ).+/gm) ?? [])]
      .flatMap((board) => [board.replace(/B/g, "."), board.replace(/W/g, ".").replace(/B/g, "W")])
      .map((army) => army.split(" "))
      .map((rows) => ({ rows, ...survey({ rows, torus: false }).white }));
    const best = terms.flatMap(
      ({ k, upper }) => armies.find((it) => it.queens >= k && it.attacked <= upper) ?? [],
    );
    const confirmed = claims.find((it) => it.claim?.startsWith(`attacked ${n}:`));
    const shows = ({ white }: Survey, { k, upper = 0 }: Term) =>
      white.queens === k && white.attacked <= upper;
    const made = { n, terms, evidence: [evidence("Lean", { ...confirmed, claim: undefined })] };
    return row("band", made, [...new Set(best)], shows);
  }

  const records = text("density.txt");
  const density = claims.flatMap((record): Row[] => {
    const [, tile, above, below] =
      /^density tile (\d+) <= (\d+)\/(\d+)$/.exec(record.claim ?? "") ?? [];
    if (!tile) return [];
    const confirmed = evidence("Lean", record);
    if (records.startsWith(`claim density ${above} ${above} ${below} by tile ${tile}\n`)) {
      confirmed.details.push(["Weights and inequalities", records]);
    }
    const terms = [{ value: Number(above) / Number(below) }];
    return [{ n: Number(tile), terms, boards: [], evidence: [confirmed] }];
  });

  assert.deepEqual([...unread], [], "the page does not show these tables of results/");
  return {
    A250000,
    A308632,
    A274947,
    A001366,
    A279405,
    rectangles,
    A260680,
    bounds,
    band,
    density,
  };
}
