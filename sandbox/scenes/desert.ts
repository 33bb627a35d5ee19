import type { SceneSeed, TokenSeed } from "../sceneSeed";
import { scatter, times } from "./drawing";

const [WIDTH, HEIGHT, BLEED] = [2100, 1500, 600];
const [ACROSS, DOWN] = [WIDTH + 2 * BLEED, HEIGHT + 2 * BLEED];
const [FRIENDLY, HOSTILE] = [1, -1];

const placed = (x: number, y: number, turn: number, shapes: string): string =>
  `<g transform="translate(${x} ${y}) rotate(${turn})">${shapes}</g>`;

function dune(index: number): string {
  const [x, y, span] = [
    scatter(index) * ACROSS - BLEED - 200,
    scatter(index + 40) * DOWN - BLEED,
    260 + scatter(index + 80) * 380,
  ];
  const crest = `M${x} ${y}q${span / 4} -46 ${span / 2} -14t${span / 2} -20`;
  return `<path d="${crest}q${-span / 4} 70 ${-span / 2} 44T${x} ${y}" fill="#9c6a34" opacity=".13"/>
    <path d="${crest}" fill="none" stroke="#ffe9b8" stroke-opacity=".2" stroke-width="3"/>`;
}

function pebble(index: number): string {
  const [x, y, size] = [
    scatter(index + 200) * ACROSS - BLEED,
    scatter(index + 500) * DOWN - BLEED,
    2 + scatter(index + 900) ** 3 * 9,
  ];
  return `<ellipse cx="${x}" cy="${y}" rx="${size * 1.3}" ry="${size}" fill="#6f4a26" opacity=".35"/>`;
}

function tent(cloth: string, stripe: string): string {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ] as const;
  const ropes = corners.map(
    ([x, y]) => `<path d="M${x * 150} ${y * 95}l${x * 44} ${y * 40}" stroke="#4a2f16" stroke-width="3"/>
    <circle cx="${x * 194}" cy="${y * 135}" r="6" fill="#3a2410"/>`,
  );
  return `<rect x="-138" y="-78" width="304" height="196" rx="14" fill="#2a1608" opacity=".3"/>${ropes.join("")}
    <rect x="-60" y="90" width="120" height="76" fill="#7d2a22" stroke="#e3b65c" stroke-width="4" stroke-dasharray="10 5"/>
    <path d="M0 104l26 26-26 26-26-26z" fill="#e3b65c" opacity=".8"/>
    <rect x="-150" y="-95" width="300" height="190" rx="6" fill="${cloth}"/>
    ${times(5, (i) => `<rect x="${-131 + i * 60}" y="-95" width="22" height="190" fill="${stripe}"/>`)}
    <path d="M-150 95L-85 0H85L150 95z" opacity=".16"/><path d="M150 -95L85 0L150 95z" opacity=".3"/>
    <path d="M-150 -95L-85 0L-150 95z" fill="#fff" opacity=".12"/>
    <path d="M-150 -95L-85 0L-150 95M150 -95L85 0L150 95M-85 0H85" fill="none" stroke="#2a1608" stroke-opacity=".5" stroke-width="3"/>`;
}

function palm(): string {
  const fronds = (fill: (i: number) => string): string =>
    times(
      9,
      (i) => `<path transform="rotate(${i * 40})" d="M0 0Q55 -36 ${112 + (i % 3) * 12} 8Q58 8 0 0" fill="${fill(i)}"/>`,
    );
  return `<g transform="translate(20 26)" opacity=".25">${fronds(() => "#2a1608")}</g>
    ${fronds((i) => (i % 2 ? "#4c6b2f" : "#628438"))}<circle r="11" fill="#5a3a1a"/>`;
}

function fire(): string {
  const flame = (size: number, fill: string): string =>
    times(
      6,
      (i) =>
        `<path transform="rotate(${i * 60 + size})" d="M${-size / 3} 0Q${-size / 2} ${-size / 2} 0 ${-size}Q${size / 5} ${-size / 2} ${size / 3} 0" fill="${fill}"/>`,
    );
  return `<circle r="300" fill="url(#glow)"/><circle r="52" fill="#2c1a0e"/>
    ${times(12, (i) => `<ellipse transform="rotate(${i * 30})" cx="58" rx="11" ry="14" fill="${i % 2 ? "#7b6f62" : "#94877a"}" stroke="#3d3128" stroke-width="2"/>`)}
    ${flame(48, "#d9480f")}${flame(34, "#f79a1e")}${flame(19, "#ffe680")}`;
}

function ground(): string {
  return `<defs>
      <radialGradient id="sand" r=".55"><stop stop-color="#dfb877"/><stop offset=".6" stop-color="#c8975a"/><stop offset="1" stop-color="#8a5a34"/></radialGradient>
      <radialGradient id="glow"><stop stop-color="#ffcf70" stop-opacity=".85"/><stop offset="1" stop-color="#ff9a3c" stop-opacity="0"/></radialGradient>
    </defs>
    <rect x="${-BLEED}" y="${-BLEED}" width="${ACROSS}" height="${DOWN}" fill="url(#sand)"/>
    ${times(80, dune)}${times(400, pebble)}
    <path d="M60 1190q70-120 210-90t170 120-120 150-230-40-30-140" fill="#3f7f86" stroke="#8d9a5a" stroke-width="22"/>
    <path d="M150 1200q60-30 130-10M190 1270q70-26 150-6" fill="none" stroke="#bfe6df" stroke-opacity=".5" stroke-width="4"/>
    ${placed(110, 1070, 0, palm())}${placed(440, 1340, 25, palm())}${placed(1990, 980, 50, palm())}
    ${placed(380, 290, -28, tent("#ead9b5", "#9a3b2c"))}${placed(1400, 150, 8, tent("#3d3530", "#c9b48a"))}
    ${placed(1850, 370, 42, tent("#ead9b5", "#35507e"))}${placed(850, 190, 0, fire())}`;
}

const PARTY = [
  [
    { name: "Brannoc", className: "warrior", level: 2, hp: 17, ac: 15, attack: 3, strength: 16, luck: 9 },
    "warrior",
    "player1",
  ],
  [
    { name: "Sable", className: "thief", level: 2, hp: 10, ac: 13, attack: 1, agility: 16, luck: 15 },
    "thief",
    "player2",
  ],
  [
    { name: "Pim", className: "halfling", level: 2, hp: 9, ac: 13, attack: 2, agility: 14, luck: 14 },
    "halfling",
    "player3",
  ],
  [
    { name: "Orsolya", className: "wizard", level: 2, hp: 7, ac: 11, attack: 1, strength: 8, luck: 12 },
    "wizard",
    "player4",
  ],
] as const;
const HIRELINGS = ["Guide", "Porter"];
const NOMADS = ["Azrur", "Damya", "Idir", "Kella", "Massin", "Tiziri"];

export default {
  id: "desert",
  name: "Desert camp",
  order: 1,
  hint: [
    'Press <b>Scorpion circle</b> <i class="fa-solid fa-fire"></i> at the top left. Twelve players are already selected.',
    "Check the teams and press <b>Start</b>.",
    "<b>Place a bet</b> if you dare, and <b>Light the scorpion</b>. The red button is always the next thing to press.",
  ],
  scene: { width: WIDTH, height: HEIGHT, grid: { size: 100, distance: 5, units: "ft", alpha: 0.08 } },
  ground,
  bleed: BLEED,
  tokens({ character }) {
    const inRank = (side: number, index: number, disposition: number): Omit<TokenSeed, "actor"> => ({
      x: 1050 + side * (200 + (index % 2) * 200),
      y: 550 + Math.floor(index / 2) * 200,
      selected: true,
      token: { disposition },
    });
    return [
      ...PARTY.map(([numbers, art, owner], i) => ({
        actor: character({ ...numbers, player: true }, art),
        owner,
        ...inRank(-1, i, FRIENDLY),
      })),
      ...HIRELINGS.map((name, i) => ({
        actor: character({ name }, `hunter-${i + 2}`),
        ...inRank(-1, PARTY.length + i, FRIENDLY),
      })),
      ...NOMADS.map((name, i) => ({
        actor: character({ name, hp: 9, attack: 2 }, `nomad-${i + 1}`),
        ...inRank(1, i, HOSTILE),
      })),
    ];
  },
} satisfies SceneSeed;
