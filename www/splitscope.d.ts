// The types of <split-scope>. Importing the script defines the element; it exports nothing else.

/** A string where the bytes are UTF-8. */
export type Bytes = string | { base64: string };

/** A byte offset, a text key, or null for NullWritable. */
export type Key = number | Bytes | null;

export type ScenarioFile = {
  /** Below the input directory. */
  path: string;
  /** Repeats the bytes to this length. */
  length?: number;
} & ({ text: string } | { base64: string });

export interface Scenario {
  version?: 1 | 2;
  title?: string;
  files: ScenarioFile[];
  /** Hadoop's own keys. */
  conf?: Record<string, string | number | boolean>;
  job?: "identity" | "word-count" | "line-count" | "merge-files" | "inverted-index";
  combiner?: boolean;
  nodes?: number;
  /** The sort buffer in bytes: a scale model. */
  sortBuffer?: number;
  reader?: { splittable?: boolean; seeks?: boolean; initializesTwice?: boolean; marksDone?: boolean };
  /** A Java program, in place of `job`, `combiner` and `reader`. */
  sources?: { path: string; text: string }[];
  main?: string;
  args?: string[];
}

export interface Position {
  phase: "submit" | "map" | "reduce" | "end";
  /** The map task, from 0. */
  task: number | null;
  reducer: number | null;
  /** Within the map task, from 0. */
  record: number | null;
  key: Key;
  /** Its first 200 bytes. */
  value: Bytes | null;
  /** What `at` and `seek` take to come back here. */
  place: string;
  site: string;
  narration: string;
}

export interface Task {
  split: { path: string; start: number; length: number }[];
  splitNumber: number;
  hosts: string[];
  /** The first 100. */
  records: [Key, Bytes][];
  MAP_INPUT_RECORDS: number;
  BYTES_READ: number;
}

export interface Audit {
  exactlyOnce: boolean;
  verdict: string[];
  /** By kind of harm. */
  bytes: Record<string, number>;
  faults: { path: string; start: number; length: number; bytes: number; harm: string; cause: string }[];
  faultsNotListed: number;
}

/** Something that is wrong although Hadoop does not say so. */
export interface Finding {
  id: string;
  message: string;
  cure: string | null;
  /** The file and line of the first evidence. */
  at: string | null;
  /** What `seek` takes to go there. */
  place: string;
  evidence: { path: string; start: number; length: number }[];
}

/** One job of a program that has succeeded. */
export interface JobReport {
  maps: number;
  spills: number[];
  counters: Record<string, number>;
  ownCounters: Record<string, number>;
  output: Record<string, Bytes>;
}

/** The report of a scenario with `sources`. */
export interface ProgramReport {
  status: "succeeded" | "failed" | "not-compiled";
  jobs: JobReport[];
  stdout: Bytes;
  exception?: string;
  message?: string;
  cause?: string;
  /** `File.java:line` */
  at?: string;
  notices: string[];
}

export type Report = { notices: string[] } & (
  | { status: "succeeded"; tasks: Task[]; spills: number[]; counters: Record<string, number>; output: Record<string, Bytes>; audit: Audit | null; findings: Finding[] }
  | { status: "failed"; exception: string; message: string; cause: string }
);

/** What the methods reject with. The message is in the element's language, and `code` is its id. */
export interface Refusal extends Error {
  code: string;
}

export interface SplitScopeElement extends HTMLElement {
  /** Null until the first step is on screen. */
  readonly position: Position | null;
  /** Resolves when the first step is on screen. A string is JSON. */
  load(scenario: Scenario | string): Promise<Position>;
  /** Resolves when the run has ended. For a program, write `report<ProgramReport>()`. */
  report<T extends Report | ProgramReport = Report>(): Promise<T>;
  /** A negative count goes back. */
  step(size: "record" | "stage" | "into" | "over" | "out" | "own", count?: number): Promise<Position>;
  /** Goes to where that task's `map()` is given that record, or to a `place`. */
  seek(place: { task: number; record: number } | string): Promise<Position>;
}

declare global {
  interface HTMLElementTagNameMap {
    "split-scope": SplitScopeElement;
  }
  interface GlobalEventHandlersEventMap {
    "splitscope:step": CustomEvent<Position>;
  }
}
