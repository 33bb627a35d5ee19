import type { Location } from "../../../rules/aerial/tables/schema";
import type { BodyPlan } from "../../../rules/creature";

/** One part of a diagram that is 240 wide and 160 high, and where its name goes. */
interface Shape {
  paths: string[];
  x: number;
  y: number;
  anchor: "start" | "middle" | "end";
  /** The name is written on the part. */
  inside?: boolean;
}

const RIDER = [
  "M111 77l-17 28",
  "M105 69a15 11 0 1 0 30 0a15 11 0 1 0-30 0z",
  "M114 67a6 6 0 1 0 12 0a6 6 0 1 0-12 0z",
];

/** Each body plan from above, with its parts in the order in which they are drawn. */
export const BODY_SHAPES: Record<BodyPlan, Record<Location, Shape>> = {
  winged: {
    head: { paths: ["M120 3l7 13c7 4 7 15 3 22l-1 10h-18l-1-10c-4-7-4-18 3-22z"], x: 139, y: 20, anchor: "start" },
    wing: {
      paths: [
        "M139 55c21-20 57-29 97-25q-5 14-19 20q-2 13-19 16q-4 14-21 14q-7 12-22 9q-5 5-13 4q3-22-3-38z",
        "M101 55c-21-20-57-29-97-25q5 14 19 20q2 13 19 16q4 14 21 14q7 12 22 9q5 5 13 4q-3-22 3-38z",
      ],
      x: 175,
      y: 61,
      anchor: "middle",
      inside: true,
    },
    body: {
      paths: ["M111 50h18c11 8 12 30 8 48q-3 13-9 20h-16q-6-7-9-20c-4-18-3-40 8-48z"],
      x: 142,
      y: 114,
      anchor: "start",
    },
    tail: { paths: ["M112 120h16l13 30-12-3-9 10-9-10-12 3z"], x: 148, y: 148, anchor: "start" },
    rider: { paths: RIDER, x: 96, y: 117, anchor: "end" },
  },
  wingless: {
    head: { paths: ["M106 19a14 16 0 1 0 28 0a14 16 0 1 0-28 0z"], x: 141, y: 20, anchor: "start" },
    wing: {
      paths: ["M143 39q7 0 12 7l30 38q4 7-2 11q-6 3-11-2l-29-30z", "M97 39q-7 0-12 7l-30 38q-4 7 2 11q6 3 11-2l29-30z"],
      x: 178,
      y: 62,
      anchor: "start",
    },
    body: { paths: ["M99 38h42v26l-2 36h-38l-2-36z"], x: 120, y: 94, anchor: "middle", inside: true },
    tail: {
      paths: ["M101 102h38l6 48q0 7-8 7q-7 0-8-6l-9-33-9 33q-1 6-8 6q-8 0-8-7z"],
      x: 151,
      y: 142,
      anchor: "start",
    },
    rider: { paths: RIDER, x: 94, y: 117, anchor: "end" },
  },
  object: {
    head: {
      paths: ["M70 12h100v24h-100z", "M75 12v-8m15 8v-8m15 8v-8m15 8v-8m15 8v-8m15 8v-8m15 8v-8"],
      x: 120,
      y: 29,
      anchor: "middle",
      inside: true,
    },
    wing: { paths: ["M70 38h20v84h-20z", "M150 38h20v84h-20z"], x: 176, y: 84, anchor: "start" },
    body: { paths: ["M92 38h56v84h-56z"], x: 120, y: 112, anchor: "middle", inside: true },
    tail: {
      paths: ["M70 124h100v24h-100z", "M75 148v8m15-8v8m15-8v8m15-8v8m15-8v8m15-8v8m15-8v8"],
      x: 120,
      y: 141,
      anchor: "middle",
      inside: true,
    },
    rider: { paths: ["M105 69h-42", ...RIDER.slice(1)], x: 60, y: 73, anchor: "end" },
  },
};
