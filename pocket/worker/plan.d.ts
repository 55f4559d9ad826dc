/** The build writes plan.js. */

export interface Pack {
  name: string;
  type: string;
  /** Of the gzipped parts together. */
  size: number;
  /** Each one's fingerprint, which is also its name. */
  parts: string[];
}

export const plan: {
  release: string;
  lock: string;
  packs: Record<"runtime" | "stdlib" | "libraries" | "app", Pack>;
};
